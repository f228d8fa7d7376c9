"""The page on which a round is played against the server."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from courses import cards
from courses.models import Scorecard
from play.seat import Seat, own_card
from players.models import Player
from players.visitors import with_player


@with_player
def round_page(request: HttpRequest, player: Player, card_id: int) -> HttpResponse:
    card = own_card(card_id, player.pk)
    if not card.playing:
        return redirect(card)
    context = {"competition": card.competition, "card": card, "config": table_config(card)}
    return render(request, "play/round.html", context)


@require_POST
@with_player
def discard(request: HttpRequest, player: Player, card_id: int) -> HttpResponse:
    card = own_card(card_id, player.pk)
    cards.discard(card)
    return redirect(card.competition)


def table_config(card: Scorecard) -> dict[str, Any]:
    assert card.player_id
    competition = card.competition
    in_club = competition.policy.members_only
    board = competition.get_absolute_url() if competition.policy.has_board else reverse("learn")
    return {
        "socket": f"/ws/v1/rounds/{card.pk}",
        "round": card.pk,
        # So that the cards need not wait for the socket.
        "state": Seat(card, card.player_id).state(),
        # Only a club event's terms can change while it is being played.
        "feed": f"/ws/v1/events/{competition.code}" if in_club else None,
        "rules": competition.course.rules,
        "holes": competition.holes,
        "undo": competition.undo,
        "hints": competition.hints,
        "ranked": card.ranked,
        "boardUrl": board,
        "leaveUrl": "/" if competition.day and card.ranked else board,
        "hasBoard": competition.policy.has_board,
        "cardUrl": reverse("card", args=[card.pk]),
        "closes": competition.closes if card.ranked else None,
        # A group's day ends before the daily course does, so hours left would mislead.
        "lastHourOnly": bool(competition.day),
        "now": timezone.now(),
    }
