"""The figures stored beside a card’s log, all derived from it."""

from collections.abc import Sequence
from typing import Any

from courses.models import Status
from golfengine import Round
from golfengine.scoring.par import HOLES, to_par
from golfengine.scoring.ranking import countback_key


def tally(round_: Round) -> dict[str, Any]:
    """The stored figures that follow from a round's finished holes."""
    scores = round_.scores
    figures = {
        "hole_scores": " ".join(map(str, scores)),
        "total": sum(scores),
        "best_hole": min(scores, default=None),
        "cleared": sum(score <= 0 for score in scores),
        "longest_run": round_.longest_run,
        "sort_key": sort_key(scores),
    }
    return (figures | {"status": Status.FINISHED}) if round_.finished else figures


def sort_key(scores: Sequence[int]) -> int:
    """A finished card's countback, or another's score to par and holes left, as one number."""
    parts = countback_key(scores) if len(scores) == HOLES else (to_par(scores), -len(scores))
    key = 0
    for part in parts:
        key = key * 1000 + (part + 500)
    return key
