"""An order of merit: points by place, week after week."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from golfengine.scoring.ranking import Place, rank

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Season(Generic[T]):
    """One player's points each week (None if they had no place), and the weeks that are dropped."""

    player: T
    weeks: tuple[Fraction | None, ...]
    dropped: frozenset[int]

    @property
    def total(self) -> Fraction:
        counted = (p for week, p in enumerate(self.weeks) if p and week not in self.dropped)
        return sum(counted, Fraction(0))


def award(
    places: Sequence[tuple[T, int]], table: Sequence[int], weight: int = 1
) -> dict[T, Fraction]:
    """Points for (player, position) pairs. A tie pools its places' points and splits them."""
    sharing = Counter(position for _, position in places)
    return {
        player: Fraction(
            weight * sum(table[position - 1 :][: sharing[position]]), sharing[position]
        )
        for player, position in places
    }


def order_of_merit(
    weeks: Sequence[dict[T, Fraction]], best: int | None = None
) -> list[Place[Season[T]]]:
    """Highest total first, counting each player's `best` weeks. Equal totals share a position."""
    seasons = []
    for player in dict.fromkeys(player for week in weeks for player in week):
        played = [number for number, week in enumerate(weeks) if player in week]
        played.sort(key=lambda number: weeks[number][player], reverse=True)
        dropped = frozenset(played[best:] if best else ())
        seasons.append(Season(player, tuple(week.get(player) for week in weeks), dropped))
    return rank(seasons, lambda season: (-season.total,), steps=())
