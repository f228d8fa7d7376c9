"""What the close of a competition does to its cards."""

from typing import Any

from django.db import transaction

from courses import changes
from courses.models import Competition, Note, Scorecard, Status
from courses.stored_scores import tally
from golfengine.game.round import FINISH
from golfengine.scoring.par import HOLES
from players.models import Player

_CARDS_A_WRITE = 100


def settle(competition: Competition) -> None:
    """End the cards that were live at the close. Any read may call this, several at once."""
    if competition.settled or not competition.closed:
        return
    with transaction.atomic():
        # Waits for an extension or a start that was under way at the close.
        current = competition.locked()
    if current.closed and not current.settled:
        live = current.cards.playing().filter(ranked=True).order_by("id")
        while batch := list(live[:_CARDS_A_WRITE]):
            # Worked out before the write begins, so that moves elsewhere do not wait for it.
            endings = [(card, _ending(card)) for card in batch]
            with transaction.atomic():
                for card, ending in endings:
                    live.filter(pk=card.pk, log=card.log).update(ended=current.closes, **ending)
        current.settled = True
        current.save(update_fields=["settled"])
        changes.announce(current.pk)
    competition.settled, competition.closes = current.settled, current.closes


def settle_for(player: Player) -> None:
    """Settle every closed competition in which the player still seems to be on the course."""
    live = player.cards.playing().filter(ranked=True).values("competition")
    for competition in Competition.objects.closed().filter(pk__in=live):
        settle(competition)


def _ending(card: Scorecard) -> dict[str, Any]:
    """A ninth hand that is over counts, though it was never confirmed."""
    if len(card.scores) == HOLES - 1 and (round_ := card.replay()).hand.position.over:
        return tally(round_.after(FINISH)) | {"log": card.log + FINISH}
    return {"status": Status.NO_RETURN, "note": Note.TIME_RAN_OUT}
