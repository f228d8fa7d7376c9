"""Previewing and importing a roster."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from clubs import roster
from clubs.guards import for_organisers
from clubs.members import joining
from clubs.models import Member
from clubs.roster.forms import RosterForm
from common.errors import Refusal


@for_organisers()
def import_roster(request: HttpRequest, me: Member) -> HttpResponse:
    form = RosterForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            if "confirmed" in request.POST:
                added = joining.add_roster(me, [n for n in data["names"].splitlines() if n.strip()])
                messages.success(request, f"Added {added}. Give each one their link or slip.")
                return redirect("slips", me.club.code)
            if data["file"] and data["names"].strip():
                raise Refusal("bad_roster", "Either paste names or choose a file, not both.")
            file = data["file"]
            read = (
                roster.from_file(file.read(roster.MAX_BYTES + 1))
                if file
                else roster.from_text(data["names"])
            )
            new, known = joining.split_known(me.club, read.names)
            preview = {"me": me, "new": new, "known": known, "notes": read.notes}
            return render(request, "clubs/roster_preview.html", preview | {"names": "\n".join(new)})
    context = {
        "form": form,
        "heading": "Add members",
        "intro": "You see a preview first. Each member then gets a personal link.",
        "button": "Preview",
        "back": reverse("members", args=[me.club.code]),
    }
    return render(request, "common/form_page.html", context)
