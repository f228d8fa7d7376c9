"""Previewing and importing a roster."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs import roster
from clubs.guards import for_organisers
from clubs.members import joining
from clubs.models import Member
from clubs.roster.forms import PreviewForm, RosterForm
from clubs.roster.names import Fate
from clubs.roster.rows import column_letter
from common.errors import Refusal

# Beyond these, the table shows only rows that give no name.
_ROWS_SHOWN = 200


@for_organisers()
def import_roster(request: HttpRequest, me: Member) -> HttpResponse:
    form = RosterForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            if "confirmed" in request.POST:
                return _add(request, me, data["names"])
            return _preview(request, me, *_source(request, data))
    intro = _("You see a preview first. Each member then gets a personal link.")
    back = reverse("members", args=[me.club.code])
    return form.page(_("Add members"), _("Preview"), intro=intro, back=back)


def _source(request: HttpRequest, data: dict[str, Any]) -> tuple[bytes, roster.Choices]:
    if "source" in request.POST:
        chosen = PreviewForm(request)
        if not chosen.is_valid():
            raise Refusal("bad_roster", _("That preview cannot be shown. Please start again."))
        return chosen.cleaned_data["source"], chosen.choices()
    if not data["file"]:
        return data["names"].encode(errors="replace"), roster.Choices(encoding="utf-8")
    if data["names"].strip():
        raise Refusal("bad_roster", _("Either paste names or choose a file, not both."))
    return data["file"].read(roster.MAX_BYTES + 1), roster.Choices()


def _preview(
    request: HttpRequest, me: Member, source: bytes, choices: roster.Choices
) -> HttpResponse:
    reading = roster.read(source, choices)
    new, known = joining.split_known(me.club, reading.names)
    columns = range(reading.width)
    shown = reading.outcomes[:_ROWS_SHOWN]
    unshown = [each for each in reading.outcomes[_ROWS_SHOWN:] if each.fate != Fate.NAME]
    shown += unshown[:_ROWS_SHOWN]
    context = {
        "me": me,
        "form": PreviewForm.showing(request, source, choices, reading),
        "reading": reading,
        "letters": [column_letter(index) for index in columns],
        "rows": [(each, known.get(each.text), map(each.row.at, columns)) for each in shown],
        "more_rows": len(reading.outcomes) - len(shown),
        "problems": len(reading.having(Fate.PROBLEM)),
        "new": new,
        "known": known,
        "names": "\n".join(new),
    }
    return render(request, "clubs/roster_preview.html", context)


def _add(request: HttpRequest, me: Member, names: str) -> HttpResponse:
    listed = [name for name in names.splitlines() if name.strip()]
    added = joining.add_roster(me, listed)
    message = ngettext("Added %(count)s member.", "Added %(count)s members.", added)
    if added:
        messages.success(request, message % {"count": added})
    if known := len(listed) - added:
        message = ngettext(
            "%(count)s name was already in the club, or looks like one that is.",
            "%(count)s names were already in the club, or look like ones that are.",
            known,
        )
        messages.info(request, message % {"count": known})
    return redirect(reverse("slips", args=[me.club.code], query={"who": "new"}))
