"""An order of merit: points by place, week after week."""

from bisect import bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from golfengine.scoring.ranking import Place, rank

T = TypeVar("T")

# Whole unless a tie would not divide, since fractions are slow to add.
Points = int | Fraction


@dataclass(frozen=True, slots=True)
class Season(Generic[T]):
    """One player's points each week (None if they had no place), and the weeks that are dropped."""

    player: T
    weeks: tuple[Points | None, ...]
    dropped: frozenset[int]
    total: Points


def award(
    places: Sequence[tuple[T, int]], table: Sequence[int], weight: int = 1
) -> dict[T, Points]:
    """Points for (player, position) pairs. A tie pools its places' points and splits them."""
    shares: dict[int, Points] = {}
    for position, sharing in Counter(position for _, position in places).items():
        pool = weight * sum(table[position - 1 : position - 1 + sharing])
        shares[position] = Fraction(pool, sharing) if pool % sharing else pool // sharing
    return {player: shares[position] for player, position in places}


def order_of_merit(
    weeks: Sequence[Mapping[T, Points]], best: int | None = None
) -> list[Place[Season[T]]]:
    """Highest total first, counting each player's `best` weeks. Equal totals share a position."""
    seasons = []
    for player in dict.fromkeys(player for week in weeks for player in week):
        played = {number: week[player] for number, week in enumerate(weeks) if player in week}
        order = sorted(played, key=played.__getitem__, reverse=True)
        total = sum(played[number] for number in order[:best])
        dropped = frozenset(order[best:] if best else ())
        seasons.append(Season(player, tuple(week.get(player) for week in weeks), dropped, total))
    return rank(seasons, lambda season: (-season.total,), steps=())


def positions_by_week(
    weeks: Sequence[Mapping[T, Points]], best: int | None = None
) -> list[dict[T, int]]:
    """Where the order of merit stood after each week, in one pass over them."""
    counting: defaultdict[T, list[Points]] = defaultdict(list)
    totals: defaultdict[T, Points] = defaultdict(int)
    tables = []
    for week in weeks:
        for player, points in week.items():
            insort(counting[player], points)
            full = best is not None and len(counting[player]) > best
            totals[player] += points - (counting[player].pop(0) if full else 0)
        order = sorted(totals.values())
        tables.append({p: 1 + len(order) - bisect_right(order, t) for p, t in totals.items()})
    return tables
