"""A hole to step through on the card table: as it was played, or as hindsight would play it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from analysis.queue import Asker
from coaching import practice, visibility, wording
from coaching.holes import Hole, analysed, hole_of
from common.errors import NotFound
from common.text import isolate
from courses import pro
from courses.models import Scorecard
from golfengine import Hand, solve
from golfengine.game.position import DRAW
from golfengine.solver.expected.lines import MISTAKE
from players.models import Player
from players.visitors import with_player


@with_player
def replay(request: HttpRequest, player: Player, card_id: int, hole: int) -> HttpResponse:
    card, holes_open = visibility.replayable_card(player, card_id, hole)
    shown, mine = hole_of(card, hole), card.player_id == player.pk
    judged = visibility.may_see_losses(player, card)
    if judged:
        (shown,) = analysed([shown], Asker(player.pk))
    config = table_for(shown, card.hole_logs[hole - 1], sealed=card.competition.secret)
    heading = _("%(name)s, hole %(hole)s") % {"name": isolate(card.label), "hole": hole}
    context = {
        "heading": heading,
        "person": card.person,
        "back_url": _way_back(card, player, to_review=mine and judged),
        "holes": [
            {"number": n, "url": reverse("replay", args=[card.pk, n]), "current": n == hole}
            for n in range(1, holes_open + 1)
        ],
        "friends": [
            {
                "card": other,
                "score": other.scores[hole - 1],
                "url": reverse("replay", args=[other.pk, hole]),
            }
            for other in visibility.friends_cards(player, card, hole)
        ],
        "config": config | (_losses(shown) if judged else {}),
    }
    return render(request, "play/replay.html", context)


def replay_hole(request: HttpRequest) -> HttpResponse:
    hole = practice.reviewed(request)[0]
    context = {
        "heading": _("Your practice hole"),
        "back_url": f"{reverse('review-hole')}?{practice.query(hole)}",
        "config": table_for(hole, hole.line) | _losses(hole),
    }
    return render(request, "play/replay.html", context)


@with_player
def better_line(
    request: HttpRequest, player: Player, card_id: int, hole: int, at: int
) -> HttpResponse:
    card = visibility.reviewable_card(player, card_id)
    pro.require_study(card.competition, player)
    played = hole_of(card, hole)
    position = played.start.after(played.line[:at])
    if at > len(played.line) or position.over:
        raise NotFound(_("This hole has no such move."))
    # About as quick as drawing a page, so it is not queued.
    best = solve(position)
    line = best.line
    values = {"move": at + 1, "score": best.best}
    if line[0] == DRAW:
        note = _("Knowing the stock, move %(move)s turns it, for a score of %(score)s.") % values
    else:
        note = _("Knowing the stock, move %(move)s is the %(card)s, for a score of %(score)s.") % (
            values | {"card": wording.end_card(position, line[0])}
        )
    context = {
        "heading": _("Hole %(hole)s, with hindsight") % {"hole": hole},
        "back_url": f"{reverse('review', args=[card.pk])}#hindsight",
        "config": table_for(played, played.line[:at] + line) | {"start": at + 1, "note": note},
    }
    return render(request, "play/replay.html", context)


def table_for(hole: Hole, actions: str, *, sealed: bool = False) -> dict[str, Any]:
    """The table, and no more of the stock than these actions turned."""
    hand, start = Hand(hole.start), hole.start
    fewest_left = len(start.stock)
    for action in actions:
        hand = hand.after(action)
        fewest_left = min(fewest_left, len(hand.position.stock))
    return {
        "deal": None if sealed else str(hole.deal),
        "rules": hole.rules,
        "columns": start.columns,
        "waste": start.waste,
        "stock": [*start.stock[: len(start.stock) - fewest_left], *[None] * fewest_left],
        "actions": actions,
    }


def _losses(hole: Hole) -> dict[str, Any]:
    return {
        "waiting": hole.analysis is None,
        "verdicts": [wording.verdict(moment) for moment in hole.moments],
        "mistakes": [moment.number for moment in hole.moments if moment.move.loss >= MISTAKE],
    }


def _way_back(card: Scorecard, viewer: Player, *, to_review: bool) -> str:
    if to_review or (card.competition.closed and visibility.organised_event(viewer, card)):
        return f"{reverse('review', args=[card.pk])}#holes"
    if visibility.may_open(viewer, card):
        return reverse("card", args=[card.pk])
    return card.competition.get_absolute_url()
