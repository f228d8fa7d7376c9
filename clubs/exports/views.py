"""Members and handicaps as CSV and on paper, and the whole club as a workbook."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from clubs.exports import sheets
from clubs.guards import for_members, for_organisers
from clubs.handicaps.views import chosen_rules
from clubs.models import Member
from common.limits.rates import Limit
from common.ui.downloads import csv_download
from common.ui.workbooks import workbook_download

# A large club's workbook takes seconds to write.
WORKBOOKS = Limit(
    "workbooks",
    10,
    gettext_lazy("Too many downloads of the club in an hour: the limit is %(most)s."),
)


@for_members()
def listing(request: HttpRequest, me: Member, of: str, on_paper: bool) -> HttpResponseBase:
    """`of` is "members" or "handicaps"."""
    if of == "members":
        sheet = sheets.members(me.club)
    else:
        sheet = sheets.handicaps(me.club, chosen_rules(request, me), on_paper=on_paper)
    if not on_paper:
        name = f"{me.club.name} - {sheet.title}.csv"
        return csv_download(request, name, [sheet.columns, *sheet.rows])
    today, back = timezone.localdate(timezone=me.club.zone), reverse(of, args=[me.club.code])
    context = {"me": me, "sheet": sheet, "today": today, "back": back}
    return render(request, "clubs/sheet.html", context)


@for_organisers()
def workbook(request: HttpRequest, me: Member) -> HttpResponseBase:
    WORKBOOKS.spend(me.club_id)
    today = timezone.localdate(timezone=me.club.zone)
    return workbook_download(request, f"{me.club.name} {today}.xlsx", sheets.whole_club(me.club))
