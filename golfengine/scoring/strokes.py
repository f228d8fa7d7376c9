"""A group's points, and the strokes that let its weaker players win their share."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median_low
from typing import TypeVar

T = TypeVar("T")

FORM_DAYS = 10
FEWEST_DAYS = 3
MOST_A_HOLE = 6
# Of a week.
BEST_DAYS = 5


def points_for(totals: Sequence[int]) -> dict[int, float]:
    """What each total earns: 1, plus 1 for each higher one and a half for each the same."""
    points, beaten = {}, 0
    for total, cards in sorted(Counter(totals).items(), reverse=True):
        points[total] = 1 + beaten + (cards - 1) / 2
        beaten += cards
    return points


def given(records: Mapping[T, Sequence[float]], holes: int) -> dict[T, int]:
    """A record is each day's total less the rating of its holes, with the latest last.

    The lower median and the limit are what keep a bad day played on purpose from paying.
    """
    forms = {
        player: median_low(days[-FORM_DAYS:])
        for player, days in records.items()
        if len(days) >= FEWEST_DAYS
    }
    lowest = min(forms.values(), default=0)
    return {
        player: min(math.floor(form - lowest + 0.5), MOST_A_HOLE * holes)
        for player, form in forms.items()
    }
