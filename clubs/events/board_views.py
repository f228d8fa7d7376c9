"""The ways to look at an event's or a championship's board: page, big screen, paper and CSV."""

from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from clubs.club.views import invite_url
from clubs.events import exports
from clubs.events.forms import FORMATS
from clubs.events.standings import Contest, standings
from clubs.models import Event, Member
from common.ui.downloads import csv_download
from common.ui.links import absolute_url
from courses.cards import may_study
from courses.presenting import board_context
from courses.rows import read_page


def board_page_context(
    request: HttpRequest, me: Member, contest: Contest, *, whole: bool = False
) -> dict[str, Any]:
    scoring = request.GET.get("scoring") or None
    result = standings(contest, scoring)
    if isinstance(contest, Event):
        address, study = f"events/{contest.code}", may_study(contest.competition, me.player)
    else:
        address, study = f"championships/{contest.code}", False
    board = result.board(None if whole else read_page(request.GET.get("page")), me)
    config = board_context(board, address, me.player, study)
    if scoring:
        config["socket"] += f"/{scoring}"
        config["api"] += f"?scoring={scoring}"
    handicapped = any(line.has_handicap for line, _ in result.entries())
    return {
        "me": me,
        "contest": contest,
        "result": result,
        "board": config,
        "may_study": study,
        "format_name": FORMATS[result.format][0],
        "has_net": handicapped or result.current.net,
        "query": f"?scoring={scoring}" if scoring else "",
        "url": absolute_url(request, contest.get_absolute_url()),
        "chat_text": exports.chat_text(result),
    }


def screen(request: HttpRequest, me: Member, contest: Contest) -> HttpResponse:
    context = board_page_context(request, me, contest)
    context["board"] |= {"pro": None, "replays": False, "viewer": None}
    del context["board"]["board"]["me"]
    # The join link is the organisers' to give out.
    context["invite"] = invite_url(request, me.club) if me.organiser else None
    return render(request, "clubs/screen.html", context)


def paper(request: HttpRequest, me: Member, contest: Contest) -> HttpResponse:
    context = board_page_context(request, me, contest, whole=True)
    context["board"] |= {"pro": None, "replays": False, "socket": None}
    del context["board"]["board"]["me"]
    return render(request, "clubs/paper.html", context)


def csv(request: HttpRequest, me: Member, contest: Contest) -> StreamingHttpResponse:
    rows = exports.csv_rows(standings(contest, request.GET.get("scoring") or None))
    return csv_download(request, f"{slugify(contest.name) or 'results'}.csv", rows)
