"""Previewing and importing a roster."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.guards import for_organisers
from clubs.members import joining
from clubs.models import Member
from clubs.models.members import MAX_MEMBERS
from clubs.roster import handicaps
from clubs.roster.forms import PreviewForm, RosterForm
from clubs.roster.names import Fate
from clubs.roster.reading import Choices, read
from clubs.roster.rows import MAX_BYTES, column_letter
from common.errors import Refusal
from common.wording import handicap_text

# Beyond these, the table shows only rows that give no name.
_ROWS_SHOWN = 200
# Besides those that are used.
_COLUMNS_SHOWN = 8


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


def _source(request: HttpRequest, data: dict[str, Any]) -> tuple[bytes, Choices]:
    if "source" in request.POST:
        chosen = PreviewForm(request)
        if not chosen.is_valid():
            raise Refusal("bad_roster", _("That preview cannot be shown. Please start again."))
        return chosen.cleaned_data["source"], chosen.choices()
    if not data["file"]:
        return data["names"].encode(errors="replace"), Choices(encoding="utf-8")
    if data["names"].strip():
        raise Refusal("bad_roster", _("Either paste names or choose a file, not both."))
    return data["file"].read(MAX_BYTES + 1), Choices()


def _preview(request: HttpRequest, me: Member, source: bytes, choices: Choices) -> HttpResponse:
    reading = read(source, choices)
    new, known = joining.split_known(me.club, reading.names)
    shown, later = reading.outcomes[:_ROWS_SHOWN], reading.outcomes[_ROWS_SHOWN:]
    odd = [each for each in later if each.fate != Fate.NAME or reading.handicap_problem(each.row)]
    shown += odd[:_ROWS_SHOWN]
    used = {*reading.layout.columns, reading.handicap_column}
    body = [each.row for each in shown if each.row.number > reading.layout.header]
    filled = [index for index in range(reading.width) if any(row.at(index) for row in body)]
    columns = [i for i in range(reading.width) if i in used or i in filled[:_COLUMNS_SHOWN]]
    starting = {
        each.text: f"; {handicap_text(value)}"
        for each in reading.having(Fate.NAME)
        if each.text not in known and (value := reading.handicap(each.row)) is not None
    }
    context = {
        "me": me,
        "form": PreviewForm.showing(request, source, choices, reading),
        "reading": reading,
        "letters": [(index, column_letter(index)) for index in columns],
        "rows": [
            (
                each,
                known.get(each.text),
                reading.handicap_problem(each.row),
                [(each.row.at(index), index in used) for index in columns],
            )
            for each in shown
        ],
        "handicaps": starting and column_letter(reading.handicap_column or 0),
        "more_rows": len(reading.outcomes) - len(shown),
        "problems": len(reading.having(Fate.PROBLEM)),
        "new": new,
        "known": known,
        "names": "\n".join(name + starting.get(name, "") for name in new),
    }
    return render(request, "clubs/roster_preview.html", context)


def _add(request: HttpRequest, me: Member, names: str) -> HttpResponse:
    listed = [line for line in names.splitlines() if line.strip()]
    starting = handicaps.in_lines(listed[: MAX_MEMBERS + 1])
    named = [line.partition(";")[0] for line in listed]
    added = handicaps.add_with(me, named, starting if "handicaps" in request.POST else {})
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
