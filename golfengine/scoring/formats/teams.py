"""Teams: the best few scores on each hole count."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import TypeVar

from golfengine.scoring.formats import stroke
from golfengine.scoring.ranking import Place
from golfengine.scoring.sides import Card, Side

T = TypeVar("T")

SIZES = range(2, 9)


def team_card(cards: Sequence[Card], count: int) -> Card | None:
    """None while the team has fewer than `count` finished cards."""
    if len(cards) < count:
        return None
    holes = zip(*(card.net_scores for card in cards), strict=True)
    return Card([sum(sorted(scores)[:count]) for scores in holes])


def rank(teams: Mapping[Side, Card | None]) -> list[Place[Side]]:
    return stroke.FORMAT.rank({team: [card] for team, card in teams.items() if card})


def balance(best_first: Sequence[T], size: int) -> list[list[T]]:
    """Teams of about `size`, picked back and forth so that the first pick also has the last."""
    count = max(1, min(ceil(len(best_first) / size), len(best_first) // SIZES.start))
    teams: list[list[T]] = [[] for _ in range(count)]
    for index, player in enumerate(best_first):
        lap, turn = divmod(index, count)
        teams[-1 - turn if lap % 2 else turn].append(player)
    return teams
