"""A player's history: rounds, statistics, courses and rivals. All of it is private."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Max, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import date
from django.utils import timezone

from common.limits.addresses import address_of
from courses import closing, competitions
from courses.models import Competition, Scorecards, Status
from golfengine import Rules
from history import rivals
from players.models import Player
from players.visitors import visitor, with_player

_A_PAGE = 20
_COURSES_OFFERED = 100


def rounds(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player is None:
        return render(request, "history/rounds.html")
    closing.settle_for(player)
    shown = _by_kind(request, player.cards.all())
    if (rules := request.GET.get("rules")) in list(Rules):
        shown = shown.filter(competition__course__rules=rules)
    if (code := request.GET.get("course", "")) and code.isprintable():
        shown = shown.filter(competition__code=code)
    shown = shown.select_related("competition__course").defer("log").order_by("-id")
    page = Paginator(shown, _A_PAGE).get_page(request.GET.get("page"))
    recent = player.cards.order_by("-id").values_list("competition__code", "competition__name")
    courses = {card.competition.code: card.competition.name for card in page}
    courses |= dict(recent[:_COURSES_OFFERED])
    context = {"page": page, "courses": courses, "rule_sets": list(Rules)}
    return render(request, "history/rounds.html", context)


@with_player
def courses(request: HttpRequest, player: Player) -> HttpResponse:
    made = "made" in request.GET
    rows: QuerySet[Any]
    if made:
        ranked = Count("cards", filter=Q(cards__ranked=True, cards__hidden=False))
        rows = player.courses.annotate(entries=ranked).order_by("-id")
    else:
        rows = (
            Competition.objects.filter(cards__player=player)
            .annotate(
                rounds=Count("cards"),
                best=Min("cards__total", filter=Q(cards__status=Status.FINISHED)),
                latest=Max("cards__id"),
            )
            .order_by("-latest")
        )
    page = Paginator(rows, 2 * _A_PAGE).get_page(request.GET.get("page"))
    return render(request, "history/courses.html", {"page": page, "made": made})


@with_player
def rival_list(request: HttpRequest, player: Player) -> HttpResponse:
    return render(request, "history/rivals.html", {"rivals": rivals.recent_rivals(player)})


@with_player
def versus(request: HttpRequest, player: Player, rival_id: int) -> HttpResponse:
    """A POST is the rematch: nine new holes on the terms of the last meeting."""
    matches = rivals.matches(player, rival_id)
    if request.method == "POST":
        last = matches[0].mine.competition
        rematch = competitions.share_course(
            f"Rematch, {date(timezone.localdate(), 'j F')}",
            None,
            creator=player,
            address=address_of(request),
            rules=last.course.rule_set,
            undo=last.undo_policy,
            hints=last.hints,
        )
        return redirect(rematch)
    context = {
        "rival": matches[0].theirs.name,
        "page": Paginator(matches, _A_PAGE).get_page(request.GET.get("page")),
        "rounds": rivals.tally([match.margin for match in matches if match.margin is not None]),
        "holes": rivals.tally([hole for match in matches for hole in match.holes]),
    }
    return render(request, "history/versus.html", context)


def _by_kind(request: HttpRequest, mine: Scorecards) -> Scorecards:
    kind = request.GET.get("kind")
    return mine.filter(ranked=kind == "ranked") if kind in ("ranked", "practice") else mine
