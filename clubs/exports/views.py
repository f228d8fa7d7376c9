"""Members and handicaps as CSV and on paper, and the whole club as a workbook."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from clubs.exports import sheets
from clubs.guards import for_members, for_organisers
from clubs.models import Member
from common.limits.rates import Limit
from common.ui.downloads import Sheet, csv_download, workbook_download
from golfengine import Rules

# A large club's workbook takes seconds to write.
WORKBOOKS = Limit(
    "workbooks",
    10,
    gettext_lazy("Too many downloads of the club in an hour: the limit is %(most)s."),
)


@for_members()
def members_csv(request: HttpRequest, me: Member) -> HttpResponseBase:
    return _csv(request, me, sheets.members(me.club))


@for_members()
def members_paper(request: HttpRequest, me: Member) -> HttpResponse:
    return _paper(request, me, sheets.members(me.club), "members")


@for_members()
def handicaps_csv(request: HttpRequest, me: Member) -> HttpResponseBase:
    return _csv(request, me, sheets.handicaps(me.club, _rules(request, me)))


@for_members()
def handicaps_paper(request: HttpRequest, me: Member) -> HttpResponse:
    sheet = sheets.handicaps(me.club, _rules(request, me), on_paper=True)
    return _paper(request, me, sheet, "handicaps")


@for_organisers()
def workbook(request: HttpRequest, me: Member) -> HttpResponse:
    WORKBOOKS.spend(me.club_id)
    today = timezone.localdate(timezone=me.club.zone)
    return workbook_download(f"{me.club.name} {today}.xlsx", sheets.whole_club(me.club))


def _rules(request: HttpRequest, me: Member) -> Rules:
    asked = request.GET.get("rules")
    return Rules(asked if asked in list(Rules) else me.club.rules)


def _csv(request: HttpRequest, me: Member, sheet: Sheet) -> HttpResponseBase:
    return csv_download(
        request, f"{me.club.name} - {sheet.title}.csv", [sheet.columns, *sheet.rows]
    )


def _paper(request: HttpRequest, me: Member, sheet: Sheet, tab: str) -> HttpResponse:
    context = {
        "me": me,
        "sheet": sheet,
        "today": timezone.localdate(timezone=me.club.zone),
        "back": reverse(tab, args=[me.club.code]),
    }
    return render(request, "clubs/sheet.html", context)
