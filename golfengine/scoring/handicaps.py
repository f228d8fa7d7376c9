"""The club handicap. It borrows the World Handicap System's averaging and is no official index.

A handicap better than scratch is negative here, and is written with a plus as golfers do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import floor

from golfengine.game.rules import Rules
from golfengine.scoring.par import HOLES, PAR
from golfengine.solver.ratings import MEAN_RATING

MIN_CARDS = 3
MAX_CARDS = 20
MAX_HANDICAP = 54

# From this many cards held: how many of the lowest count, and the adjustment to their mean.
_ALLOWANCES = {
    3: (1, -2),
    4: (1, -1),
    5: (1, 0),
    6: (2, -1),
    7: (2, 0),
    9: (3, 0),
    12: (4, 0),
    15: (5, 0),
    17: (6, 0),
    19: (7, 0),
    20: (8, 0),
}


@dataclass(frozen=True, slots=True)
class Handicap:
    """`held` is how many of the latest cards were looked at; `counted` indexes all those given."""

    value: Decimal
    held: int
    counted: tuple[int, ...]
    adjustment: int


def differential(total: int, rating: Fraction, rules: Rules) -> Fraction:
    """Strokes over par, less what the course's difficulty explains."""
    return total - PAR - (rating - MEAN_RATING[rules])


def work_out(differentials: Sequence[Fraction | int]) -> Handicap | None:
    """The handicap from a member's differentials, oldest first, or None from too few."""
    held = range(len(differentials))[-MAX_CARDS:]
    if len(held) < MIN_CARDS:
        return None
    count, adjustment = _ALLOWANCES[max(cards for cards in _ALLOWANCES if cards <= len(held))]
    # Of two equal cards the newer counts, since it will stay on the record longer.
    counted = sorted(held, key=lambda index: (float(differentials[index]), -index))[:count]
    mean = sum(Fraction(differentials[index]) for index in counted) / Fraction(count)
    tenths = _round_half_up(10 * min(mean + adjustment, Fraction(MAX_HANDICAP)))
    return Handicap(Decimal(tenths).scaleb(-1), len(held), tuple(sorted(counted)), adjustment)


def playing_handicap(value: Decimal) -> int:
    return _round_half_up(Fraction(value))


def handicap_text(value: Decimal | int) -> str:
    sign = "+" if value < 0 else ""
    return f"{sign}{abs(Decimal(value))}"


@cache
def strokes(playing: int) -> tuple[int, ...]:
    """Strokes received on each hole, spare ones first; a plus handicap gives back on the last."""
    each, spare = divmod(playing, HOLES)
    return tuple(each + (hole < spare) for hole in range(HOLES))


def _round_half_up(value: Fraction) -> int:
    # Towards the higher handicap on both sides of scratch, which decimal.ROUND_HALF_UP is not.
    return floor(value + Fraction(1, 2))
