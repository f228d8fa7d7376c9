"""Whose a card is, and the name that it shows."""

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from common.text import name_key
from courses.cards import SECOND_ATTEMPT, _announce, withdraw
from courses.models import Scorecard, Scorecards


def relabel(cards: Scorecards, name: str) -> None:
    """Show a new name on the boards that have not closed."""
    key = name_key(name)
    cards = cards.on_open_boards().filter(ranked=True)
    namesakes = Scorecard.objects.filter(competition=OuterRef("competition"), name_key=key)
    latest = Subquery(namesakes.order_by("-namesake").values("namesake")[:1])
    cards.exclude(name_key=key).update(name_key=key, namesake=Coalesce(latest, 0) + 1)
    cards.update(name=name)
    _announce(cards)


def hand_over(cards: Scorecards, player_id: int) -> None:
    """Give cards a new owner. A board that has closed keeps the entrant it published."""
    _announce(cards.on_open_boards())
    cards.on_open_boards().update(entrant=player_id)
    cards.update(player=player_id)


def unrank_seconds(cards: Scorecards) -> list[int]:
    """`cards` turn out to be one person's: on each open board, only the first started stays."""
    firsts: dict[int, int] = {}
    ranked = cards.on_open_boards().filter(ranked=True).order_by("started", "id")
    seconds = [
        card
        for card, competition in ranked.values_list("pk", "competition")
        if firsts.setdefault(competition, card) != card
    ]
    unranked = Scorecard.objects.filter(pk__in=seconds)
    _announce(unranked)
    # Where there is one attempt each, a second cannot go on as practice.
    withdraw(unranked.filter(competition__closes__isnull=False), SECOND_ATTEMPT)
    unranked.update(ranked=False)
    return seconds
