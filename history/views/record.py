"""A player's history: their rounds and courses. All of it is private."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Max, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from coaching import learn
from common.ui.calendar import Calendar
from courses import claims, policies
from courses.competitions import day_for
from courses.models import Competition, Scorecards, Status
from friends.groups import streaks
from golfengine import Rules
from history import highlights, rivals
from players import offers
from players.devices import zone_of
from players.models import Player
from players.visitors import visitor, with_player

_A_PAGE = 20
_COURSES_OFFERED = 100
_RIVALS_SHOWN = 3


def rounds(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player is None:
        return render(request, "history/rounds.html", {"made": claims.unclaimed(request)})
    shown = cards_of_the_kind(request, player)
    if (rules := request.GET.get("rules")) in list(Rules):
        shown = shown.filter(competition__course__rules=rules)
    if (code := request.GET.get("course", "")) and code.isprintable():
        shown = shown.filter(competition__code=code)
    shown = shown.select_related("competition__course").defer("log").order_by("-id")
    page = Paginator(shown, _A_PAGE).get_page(request.GET.get("page"))
    recent = player.cards.select_related("competition").defer("log").order_by("-id")
    courses = {c.competition.code: c.competition.title for c in [*page, *recent[:_COURSES_OFFERED]]}
    filtered = any(request.GET.get(name) for name in ("course", "rules", "kind"))
    context = {
        "page": page,
        "courses": courses,
        "rule_sets": list(Rules),
        "offered": offers.waiting(player),
        "filtered": filtered,
    }
    # Someone who is looking through the list has scrolled past these already.
    if courses and not filtered and page.number == 1:
        context |= _highlights(request, player)
    return render(request, "history/rounds.html", context)


def _highlights(request: HttpRequest, player: Player) -> dict[str, Any]:
    today, zone = day_for(request), zone_of(request)
    first = player.cards.aggregate(first=Min("started"))["first"]
    weeks = Calendar.asked_for(request, today, since=first.astimezone(zone).date())
    return {
        "bests": highlights.bests(player),
        "calendar": highlights.days_played(player, weeks, zone),
        "streak": streaks.streak(player, today),
        "progress": learn.progress(player),
        "rivals": rivals.recent_rivals(player, _RIVALS_SHOWN),
    }


@with_player
def courses(request: HttpRequest, player: Player) -> HttpResponse:
    made = "made" in request.GET
    rows: QuerySet[Any]
    if made:
        ranked = Count("cards", filter=Q(cards__ranked=True, cards__hidden=False))
        rows = player.courses.filter(rival=None).annotate(entries=ranked).order_by("-id")
    else:
        rows = (
            Competition.objects.filter(cards__player=player)
            # Daily courses and the ladder have pages of their own.
            .filter(policies.where(group_mates_only=False, has_board=True))
            .annotate(
                rounds=Count("cards"),
                best=Min("cards__total", filter=Q(cards__status=Status.FINISHED)),
                latest=Max("cards__id"),
            )
            .order_by("-latest")
        )
    page = Paginator(rows, 2 * _A_PAGE).get_page(request.GET.get("page"))
    return render(request, "history/courses.html", {"page": page, "made": made})


def cards_of_the_kind(request: HttpRequest, player: Player) -> Scorecards:
    kind, mine = request.GET.get("kind"), player.cards.all()
    return mine.filter(ranked=kind == "ranked") if kind in ("ranked", "practice") else mine
