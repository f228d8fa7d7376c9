"""The ways to look at any board: on its page, on a big screen, on paper and as CSV."""

from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.text import slugify

from clubs.boards import exports, tables, tabs
from clubs.boards.tabs import Tab
from clubs.club.views import invite_url
from clubs.events.standings import read_scoring
from clubs.guards import Finder, for_members
from clubs.models import Contest, Event, Member
from common.ui.downloads import csv_download
from common.ui.links import absolute_url
from courses.presenting import board_context
from courses.rows import read_page


def asked_for(request: HttpRequest) -> str | None:
    return request.GET.get("board") or read_scoring(request.GET.get("scoring") or None)


def table_context(table: tables.Table, me: Member | None = None) -> dict[str, Any]:
    rows = [
        (
            row,
            me is not None and me.pk in row.members,
            tables.cells_html(row, table.lead),
            tables.cells_html(row, table.details),
        )
        for row in table.rows
    ]
    details = [(column, table.links.get(column.key)) for column in table.details]
    return {"table": table, "table_rows": rows, "table_details": details}


def page_context(
    request: HttpRequest,
    me: Member,
    contest: Contest,
    every: list[Tab],
    *,
    study: bool = False,
    whole: bool = False,
) -> dict[str, Any]:
    """For clubs/_boards.html."""
    asked = asked_for(request)
    tab, address = tabs.choose(every, asked), contest.get_absolute_url().strip("/")
    table = tab.table()
    context = {
        "me": me,
        "contest": contest,
        "tabs": tabs.offered(every),
        "tab": tab,
        "table": table,
        "query": f"?board={tab.code}" if asked else "",
        "url": absolute_url(request, contest.get_absolute_url()),
        "public_url": contest.public and absolute_url(request, f"/results/{contest.public}"),
        "chat_text": exports.chat_text(contest, table),
    }
    if tab.standings is None:
        return context | table_context(table, me) | {"feed": f"/ws/v1/{address}/boards/{tab.code}"}
    page = None if whole else read_page(request.GET.get("page"))
    config = board_context(tabs.leaderboard(tab.standings(), page, me), address, me.player, study)
    if asked:
        config["socket"] += f"/{tab.code}"
        config["api"] += f"?scoring={tab.code}"
    # A live leaderboard says more than its table: how far each card is, and each hole's mark.
    more = "thru" if "round_count" in config["board"] else "thru marks"
    return context | {"board": config, "shorthand": f"{table.shorthand} {more}"}


def screen(request: HttpRequest, me: Member, contest: Contest) -> HttpResponse:
    context = _for_a_room(request, me, contest, {"big": True})
    events = Event.objects.filter(pk=contest.pk) if isinstance(contest, Event) else contest.events
    context["next_event"] = events.still_on().in_order().first()
    # The join link is the organisers' to give out.
    context["invite"] = invite_url(request, me.club) if me.organiser else None
    return render(request, "clubs/screen.html", context)


def paper(request: HttpRequest, me: Member, contest: Contest) -> HttpResponse:
    context = _for_a_room(request, me, contest, {"socket": None}, whole=True)
    context["event"] = contest if isinstance(contest, Event) else None
    return render(request, "clubs/paper.html", context | {"feed": None, "unfolded": True})


def csv(request: HttpRequest, me: Member, contest: Contest) -> StreamingHttpResponse:
    tab = tabs.choose(tabs.of(contest), asked_for(request))
    name = slugify(contest.name) or "results"
    name += f"-{tab.code}" if "board" in request.GET else ""
    return csv_download(request, f"{name}.csv", exports.sheet_rows(tab.table()))


def routes(find: Finder) -> list[URLPattern]:
    views = {"screen": screen, "print": paper, "results.csv": csv}
    return [path(route, for_members(find)(view)) for route, view in views.items()]


def _for_a_room(
    request: HttpRequest, me: Member, contest: Contest, config: dict[str, Any], whole: bool = False
) -> dict[str, Any]:
    """With nobody's row picked out."""
    context = page_context(request, me, contest, tabs.of(contest), whole=whole)
    if "board" not in context:
        return context | table_context(context["table"]) | {"me_unmarked": True}
    context["board"] |= {"viewer": None, **config}
    del context["board"]["board"]["me"]
    return context
