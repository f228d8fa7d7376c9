"""The close of a competition: its cards end, and then each app stores what follows from them."""

from collections.abc import Callable
from typing import Any

from django.db import transaction

from common import due
from courses import changes
from courses.models import Competition, Note, Scorecard, Status
from courses.stored_scores import tally
from golfengine import Round
from golfengine.game.round import FINISH
from golfengine.scoring.par import SHORT_HOLES

DUE = "SELECT 1 FROM courses_competition WHERE NOT close_done AND closes <= %s"

_CARDS_A_WRITE = 100
_steps: list[Callable[[Competition], None]] = []


def at_close(step: Callable[[Competition], None]) -> None:
    """`step` gets each competition once its cards have ended. It must be safe to repeat."""
    _steps.append(step)


def close_all_due() -> None:
    for competition in Competition.objects.closed().filter(close_done=False).order_by("closes"):
        with due.failing_alone("Competition %s could not be closed", competition.pk):
            _close(competition)


def _close(competition: Competition) -> None:
    with transaction.atomic():
        # Waits for an extension or a start that was under way at the close.
        row = Competition.objects.filter(pk=competition.pk, close_done=False)
        current = row.select_for_update(no_key=True).first()
    if current and current.closed:
        end_cards(current)
        for step in _steps:
            step(current)
        row.update(close_done=True)
        changes.announce(current.pk)


def end_cards(closed: Competition) -> None:
    """End those that were live at the close."""
    live = closed.cards.playing().filter(ranked=True).order_by("id")
    while batch := list(live[:_CARDS_A_WRITE]):
        # Worked out before the write begins, so that moves elsewhere do not wait for it.
        endings = [(card, _ending(card)) for card in batch]
        with transaction.atomic():
            for card, ending in endings:
                live.filter(pk=card.pk, log=card.log).update(ended=closed.closes, **ending)


def scores_at_close(card: Scorecard, holes: int) -> list[int]:
    """The last of `holes` counts if its hand is over, though it was never confirmed."""
    confirmed = _confirmed(card, holes)
    return list(confirmed.scores) if confirmed else card.scores


def _confirmed(card: Scorecard, holes: int) -> Round | None:
    cut_off = card.playing or card.note == Note.TIME_RAN_OUT
    if cut_off and len(card.scores) == holes - 1 and (round_ := card.replay()).hand.position.over:
        return round_.after(FINISH)
    return None


def _ending(card: Scorecard) -> dict[str, Any]:
    may_be_short = card.competition.day and len(card.scores) <= SHORT_HOLES
    holes = SHORT_HOLES if may_be_short else card.competition.holes
    confirmed = _confirmed(card, holes)
    scores = confirmed.scores if confirmed else card.scores
    ending: dict[str, Any] = tally(confirmed) | {"log": card.log + FINISH} if confirmed else {}
    if len(scores) < card.competition.holes:
        note = Note.SHORT_ROUND if len(scores) == holes else Note.TIME_RAN_OUT
        ending |= {"status": Status.NO_RETURN, "note": note}
    return ending
