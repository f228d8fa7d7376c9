"""The strokes that a group gives, so that its weaker players win their share of days."""

import math
from collections.abc import Mapping, Sequence
from statistics import median_low
from typing import TypeVar

T = TypeVar("T")

FORM_DAYS = 10
FEWEST_DAYS = 3
MOST_A_HOLE = 6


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
