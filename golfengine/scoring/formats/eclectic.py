"""Eclectic: a player's best score on each hole number over a season."""

from collections.abc import Mapping, Sequence

from golfengine.scoring.formats import stroke
from golfengine.scoring.ranking import Place
from golfengine.scoring.sides import Card, Side


def best_card(cards: Sequence[Card]) -> Card:
    """From one or more finished cards."""
    return Card([min(hole) for hole in zip(*(card.net_scores for card in cards), strict=True)])


def rank(best_cards: Mapping[Side, Card]) -> list[Place[Side]]:
    return stroke.FORMAT.rank({side: [card] for side, card in best_cards.items()})
