"""Par, and the bands behind scorecard marks and Stableford points."""

from collections.abc import Sequence

HOLES = 9
SHORT_HOLES = 3
HOLE_PAR = 5
PAR = HOLES * HOLE_PAR

# The lowest hole score that earns 0, 1, 2, 3 and 4 points. Anything lower earns 5.
_BAND_FLOORS = (10, 7, 4, 1, -2)
_MARKS = ("double-square", "square", "plain", "circle", "double-circle", "double-circle")


def to_par(scores: Sequence[int]) -> int:
    """Strokes over par for the holes finished; a missing hole counts for nothing either way."""
    return sum(scores) - HOLE_PAR * len(scores)


def par_text(strokes_over: int) -> str:
    return f"{strokes_over:+}" if strokes_over else "E"


def points(score: int) -> int:
    """Stableford points for one hole."""
    return sum(score < floor for floor in _BAND_FLOORS)


def mark(score: int) -> str:
    return _MARKS[points(score)]
