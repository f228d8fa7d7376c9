"""The figures stored beside a card’s log, all derived from it."""

from collections.abc import Sequence
from typing import Any

from courses.models import Scorecard, Status
from golfengine import GolfError, Round
from golfengine.scoring.par import HOLES, to_par
from golfengine.scoring.ranking import countback, countback_key


def tally(round_: Round) -> dict[str, Any]:
    """The stored figures that follow from a round's finished holes."""
    scores = round_.scores
    figures = {
        "hole_scores": " ".join(map(str, scores)),
        "total": sum(scores),
        "best_hole": min(scores, default=None),
        "cleared": sum(score <= 0 for score in scores),
        "longest_run": round_.longest_run,
        "sort_key": sort_key(scores, len(round_.deals)),
    }
    return (figures | {"status": Status.FINISHED}) if round_.finished else figures


def sort_key(scores: Sequence[int], holes: int = HOLES) -> int:
    """A finished card's countback, or another's score to par and holes left, as one number."""
    finished = len(scores) == holes
    parts = countback_key(scores, countback(holes)) if finished else (to_par(scores), -len(scores))
    key = 0
    for part in parts:
        key = key * 1000 + (part + 500)
    return key


def fault(card: Scorecard) -> str | None:
    """How the stored figures differ from the log, if they do."""
    try:
        round_ = card.replay()
    except GolfError as error:
        # Only the code: the sentence could name a card of a sealed course.
        return f"its log holds an action that the rules refuse ({error.code})."
    if card.finished and not round_.finished:
        return "it is marked finished, but its log is not."
    for name, right in tally(round_).items():
        if (stored := getattr(card, name)) != right:
            return f"{name} is stored as {stored!r}, but its log gives {right!r}."
    return None
