"""One round after the fact: its replays and its review."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from common.errors import NotFound
from common.ui import charts
from courses.models import Scorecard
from golfengine import Position
from golfengine.game.cards import spoken
from golfengine.game.position import DRAW
from golfengine.game.round import FINISH
from history import reviews, visibility
from history.reviews import Drop, HoleReview
from players.models import Player
from players.visitors import with_player


@with_player
def replay(request: HttpRequest, player: Player, card_id: int, hole: int) -> HttpResponse:
    card = visibility.find_card(player, card_id)
    visibility.require_unsealed(card)
    if not 1 <= hole <= len(card.scores):
        raise NotFound("Only a finished hole can be replayed.")
    holes = [
        {"number": n, "url": reverse("replay", args=[card.pk, n]), "current": n == hole}
        for n in range(1, len(card.scores) + 1)
    ]
    heading, back = f"{card.name}, hole {hole}", reverse("card", args=[card.pk])
    return _table(request, card, hole, heading, back, holes, actions=card.hole_logs[hole - 1])


@with_player
def review(request: HttpRequest, player: Player, card_id: int) -> HttpResponse:
    card = visibility.owned_card(player, card_id)
    found = reviews.review(card, player)
    figures = {
        name: None if None in values else sum(values)
        for name in ("score", "pro", "field_mean", "best")
        for values in [[getattr(hole, name) for hole in found.holes]]
    }
    holes = [_explained(card, hole) for hole in found.holes if hole.best is not None]
    context = {"card": card, "review": found, "totals": figures, "holes": holes}
    return render(request, "history/review.html", context)


@with_player
def better_line(
    request: HttpRequest, player: Player, card_id: int, hole: int, at: int
) -> HttpResponse:
    card = visibility.owned_card(player, card_id)
    for reviewed in reviews.review(card, player).holes:
        for drop in reviewed.drops:
            if (reviewed.hole, drop.at) == (hole, at):
                best = reviewed.reachable[at]
                note = (
                    f"{_story(card, reviewed, drop)} Step forward for the line that scores {best}."
                )
                back = f"{reverse('review', args=[card.pk])}#hole-{hole}"
                line = reviewed.line[:at] + drop.better
                heading = f"Hole {hole}: the better line"
                return _table(
                    request, card, hole, heading, back, [], actions=line, start=at, note=note
                )
    raise NotFound("The review has no drop at that move.")


def _table(
    request: HttpRequest,
    card: Scorecard,
    hole: int,
    heading: str,
    back: str,
    holes: list[dict[str, Any]],
    **config: Any,
) -> HttpResponse:
    course = card.competition.course
    config = {
        "deal": str(course.deals[hole - 1]),
        "rules": course.rules,
        "start": 0,
        "note": None,
    } | config
    context = {"heading": heading, "back_url": back, "holes": holes, "config": config}
    return render(request, "play/replay.html", context)


def _explained(card: Scorecard, hole: HoleReview) -> dict[str, Any]:
    drops, dots = [], []
    for drop in hole.drops:
        url = reverse("better-line", args=[card.pk, hole.hole, drop.at])
        start = {
            "deal": hole.deal,
            "rules": card.competition.course.rules,
            "line": hole.line[: drop.at],
        }
        practice = f"{reverse('practice')}?{urlencode(start)}"
        drops.append(
            {"drop": drop, "story": _story(card, hole, drop), "url": url, "practice": practice}
        )
        title = f"Hole {hole.hole}, move {drop.at + 1}: cost {drop.cost}"
        style = "red" if drop.foreseeable else "hollow"
        dots.append(charts.Dot(drop.at + 1, hole.reachable[drop.at] + drop.cost, title, style, url))
    # Picking up is the last move, and takes what was reachable to the score itself.
    steps = hole.reachable + ([hole.score] if hole.reachable[-1] != hole.score else [])
    chart = charts.line_chart(
        f"Hole {hole.hole}: the best score still reachable after each move",
        [charts.Line(list(enumerate(steps)))],
        ("The deal", f"Move {len(steps) - 1}"),
        dots=dots,
    )
    return {"hole": hole, "drops": drops, "chart": chart}


def _story(card: Scorecard, hole: HoleReview, drop: Drop) -> str:
    position = Position.deal(int(hole.deal), card.competition.course.rules).after(
        hole.line[: drop.at]
    )

    def words(move: str) -> str:
        if move in (DRAW, FINISH):
            return "turned the stock" if move == DRAW else "picked up"
        return f"played {spoken(position.columns[int(move) - 1][-1])} from column {move}"

    story = f"You {words(drop.played)}."
    return f"{story} The pro would have {words(drop.pro)}." if drop.foreseeable else story
