"""An order of merit: points by place, week after week."""

from bisect import bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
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
        shares[position] = _share(pool, sharing)
    return {player: shares[position] for player, position in places}


def order_of_merit(
    weeks: Sequence[Mapping[T, Points]], best: int | None = None
) -> list[Place[Season[T]]]:
    """Highest total first, counting each player's `best` weeks. Equal totals share a position."""
    parts, whole = _in_parts(weeks)
    seasons, totals = [], {}
    for player in dict.fromkeys(player for week in weeks for player in week):
        played = {number: week[player] for number, week in enumerate(whole) if player in week}
        order = sorted(played, key=played.__getitem__, reverse=True)
        total = totals[player] = sum(map(played.__getitem__, order[:best]))
        dropped = frozenset(order[best:] if best else ())
        own = tuple([week.get(player) for week in weeks])
        seasons.append(Season(player, own, dropped, _share(total, parts)))
    return rank(seasons, lambda season: (-totals[season.player],), steps=())


def positions_by_week(
    weeks: Sequence[Mapping[T, Points]], best: int | None = None, of: Collection[T] | None = None
) -> list[dict[T, int]]:
    """Where everyone, or each `of` some, stood after each week, in one pass over them."""
    counting: defaultdict[T, list[int]] = defaultdict(list)
    totals: dict[T, int] = {}
    tables = []
    for week in _in_parts(weeks)[1]:
        for player, points in week.items():
            insort(own := counting[player], points)
            if best is not None and len(own) > best:
                del own[0]
            totals[player] = sum(own)
        order, asked = sorted(totals.values()), totals.keys() & (totals if of is None else of)
        tables.append({p: 1 + len(order) - bisect_right(order, totals[p]) for p in asked})
    return tables


def _in_parts(weeks: Sequence[Mapping[T, Points]]) -> tuple[int, list[dict[T, int]]]:
    """How many parts of a point make every share whole, and the weeks counted in those."""
    parts = lcm(*{points.denominator for week in weeks for points in week.values()})
    return parts, [
        {player: it.numerator * parts // it.denominator for player, it in week.items()}
        for week in weeks
    ]


def _share(pool: int, sharing: int) -> Points:
    return Fraction(pool, sharing) if pool % sharing else pool // sharing
