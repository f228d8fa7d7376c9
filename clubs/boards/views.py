"""The ways to look at any board: on its page, on paper and as CSV."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from html import escape
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify

from clubs.boards import exports, tabs
from clubs.boards.tab import Tab
from clubs.guards import Finder, for_members
from clubs.models import Contest, Event, Member
from common.people import badge
from common.ui.downloads import csv_download
from common.ui.links import absolute_url
from courses.board import Board, Figure, Row, read_page
from courses.presenting import board_context

_ACROSS_A_SHEET = 13


def chosen(request: HttpRequest, contest: Contest, every: Sequence[Tab]) -> dict[str, Any]:
    tab = tabs.choose(every, request.GET.get("board"))
    # A knockout's round shows the whole bracket, under its own name.
    board = replace(tab.draw(), name=contest.name)
    shown = [each for each in every if each.offered and (each is tab or not each.seldom)]
    return {"contest": contest, "tabs": shown, "tab": tab, "board": board}


def table_context(board: Board, member: int | None = None) -> dict[str, Any]:
    """For a board that the server draws."""
    rows = [(row, _who(board, row), _cells(board, row)) for row in board.rows]
    details = [(column, board.links.get(column)) for column in board.details]
    return {"board": board, "rows": rows, "details": details, "marked": member}


def page_context(
    request: HttpRequest,
    me: Member,
    contest: Contest,
    every: Sequence[Tab],
    *,
    study: bool = False,
    on_paper: bool = False,
) -> dict[str, Any]:
    """For clubs/_boards.html. Paper has every row, and nobody's is marked."""
    context, address = chosen(request, contest, every), contest.get_absolute_url().strip("/")
    board, code, asked = context["board"], context["tab"].code, request.GET.get("board")
    member, player = (None, None) if on_paper else (me.pk, me.player)
    context |= {
        "me": me,
        "query": f"?board={code}" if asked else "",
        "url": absolute_url(request, contest.get_absolute_url()),
        "public_url": contest.public and absolute_url(request, f"/results/{contest.public}"),
        "chat_text": exports.chat_text(me.club.name, board),
    }
    if board.competition is None:
        return context | table_context(board, member) | {"feed": feed_of(contest, code)}
    page = None if on_paper else read_page(request.GET.get("page"))
    context |= board_context(board.on_page(page, member), address, player, study)
    if asked:
        context["live"]["socket"] += f"/{code}"
        context["live"]["api"] += f"?scoring={code}"
    return context


def feed_of(contest: Contest, tab: str = "gross") -> str:
    return f"/ws/v1{contest.get_absolute_url()}boards/{tab}"


def paper(request: HttpRequest, me: Member, contest: Contest) -> HttpResponse:
    context = page_context(request, me, contest, tabs.of(contest), on_paper=True)
    context.get("live", {})["socket"] = None
    context["event"] = contest if isinstance(contest, Event) else None
    if len(details := context["board"].details) > _ACROSS_A_SHEET:
        # A season's page has the latest week first. Paper has them all, in order.
        weeks = details[::-1]
        context["parts"] = [
            table_context(replace(context["board"], details=weeks[at : at + _ACROSS_A_SHEET]))
            for at in range(0, len(weeks), _ACROSS_A_SHEET)
        ]
    return render(request, "clubs/paper.html", context | {"feed": None, "unfolded": True})


def csv(request: HttpRequest, me: Member, contest: Contest) -> StreamingHttpResponse:
    tab = tabs.choose(tabs.of(contest), request.GET.get("board"))
    name = slugify(contest.name) or "results"
    name += f"-{tab.code}" if "board" in request.GET else ""
    return csv_download(request, f"{name}.csv", exports.sheet_rows(tab.draw()))


def routes(find: Finder) -> list[URLPattern]:
    views = {"print": paper, "results.csv": csv}
    return [path(route, for_members(find)(view)) for route, view in views.items()]


def _who(board: Board, row: Row) -> SafeString:
    """This and `_cells` are outside the template, which takes too long over hundreds of rows."""
    if players := row.cells.get("players"):
        named = (
            f'<span class="named">{badge(it["person"])}<bdi>{escape(it["name"])}</bdi></span> '
            for it in players
            if it["played"] or row.reason
        )
        remarks = ["".join(named), escape(row.ahead_on)]
    else:
        remarks = [escape(remark) for remark in row.remarks]
    mark = "" if board.who else badge(row.person or row.id)
    small = "".join(f"<small>{remark}</small>" for remark in remarks)
    return mark_safe(f"<span>{escape(row.place)}</span> {mark}<bdi>{escape(row.name)}</bdi>{small}")


def _cells(board: Board, row: Row) -> SafeString:
    cells = [
        _figure(it) if isinstance(it := row.cell(at), Figure) else _cell(row.text(at))
        for at in (*board.lead, *board.details)
    ]
    return mark_safe("".join(cells))


@lru_cache(maxsize=4096)
def _figure(figure: Figure) -> str:
    return f"<td><s>{escape(figure.text)}</s></td>" if figure.struck else _cell(figure.text)


@lru_cache(maxsize=4096)
def _cell(text: str) -> str:
    return f"<td>{escape(text)}</td>"
