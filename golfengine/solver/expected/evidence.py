"""Luck too good to be chance. An honest player's averages zero, however well or badly they play."""

from collections.abc import Sequence
from itertools import pairwise
from math import pow, sqrt
from statistics import median
from typing import NamedTuple

from golfengine.game.rules import Rules

ROUNDS = 6
# In standard deviations, for one round and for the last several: see `benchmarks.luck`.
TOO_LUCKY = 3.8
FEWEST_OTHERS = 2
# The strokes that luck saves anyone on a hole that was chosen because it can be cleared.
# Rounded up from `benchmarks/luck_holes.csv`, and checked by `benchmarks.luck --clearable`.
KINDNESS = {Rules.STRICT: 2.5, Rules.QUEENS: 1.5, Rules.WRAP: 0.5}
# One honest test in so many is beyond each number of deviations: `benchmarks.luck --odds`.
# The normal curve's odds are six times as long or more.
ODDS = {TOO_LUCKY: 2_300, 4.2: 8_700, 4.6: 37_000, 5.0: 140_000}


class Luck(NamedTuple):
    """In strokes, negative when lucky."""

    total: float
    variance: float


class Evidence(NamedTuple):
    """Luck saved `strokes` over so many of the latest `rounds`."""

    rounds: int
    strokes: float
    deviations: float

    @property
    def chance(self) -> float:
        """That an honest player is at least this lucky. Allowing for a field only lowers it."""
        steps = list(pairwise(ODDS))
        low, high = next((step for step in steps if self.deviations < step[1]), steps[-1])
        along = (self.deviations - low) / (high - low)
        return pow(ODDS[low] / ODDS[high], along) / ODDS[low]


def beyond_the_field(luck: Luck, others: Sequence[float]) -> Luck:
    """Less the good luck that the same stock gave the others. Their bad luck is ignored."""
    shared = min(0.0, median(others)) if len(others) >= FEWEST_OTHERS else 0.0
    return Luck(luck.total - shared, luck.variance)


def too_lucky(rounds: Sequence[Luck]) -> Evidence | None:
    """The stronger case of the latest round alone and the last several. Give the latest first."""
    cases = [_weigh(rounds[:1]), _weigh(rounds[:ROUNDS])]
    strongest = max(cases, key=lambda case: case.deviations)
    return strongest if strongest.deviations > TOO_LUCKY else None


def _weigh(rounds: Sequence[Luck]) -> Evidence:
    strokes = -sum(each.total for each in rounds)
    spread = sqrt(sum(each.variance for each in rounds))
    return Evidence(len(rounds), strokes, strokes / spread if spread else 0.0)
