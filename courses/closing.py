"""What the close of a competition does to its cards."""

from typing import Any

from django.db import transaction

from courses import changes
from courses.figures import tally
from courses.models import Competition, Scorecard, Status
from golfengine.game.round import FINISH
from golfengine.scoring.par import HOLES
from players.models import Player


def settle(competition: Competition) -> None:
    """End the cards that were live at the close. Any read may call this; only the first acts."""
    if competition.settled or not competition.closed:
        return
    with transaction.atomic():
        current = competition.locked()
        if current.closed and not current.settled:
            for card in current.cards.select_for_update().filter(
                ranked=True, status=Status.PLAYING
            ):
                _close(card)
            current.settled = True
            current.save(update_fields=["settled"])
            changes.announce(current.pk)
    competition.settled, competition.closes = current.settled, current.closes


def settle_for(player: Player) -> None:
    """Settle every closed competition in which the player still seems to be on the course."""
    live = player.cards.filter(status=Status.PLAYING, ranked=True).values("competition")
    for competition in Competition.objects.closed().filter(pk__in=live):
        settle(competition)


def _close(card: Scorecard) -> None:
    round_ = card.replay()
    changed: dict[str, Any]
    if round_.hole == HOLES and round_.hand.position.over:
        changed = tally(round_.after(FINISH)) | {"log": card.log + FINISH}
    else:
        changed = {"status": Status.NO_RETURN, "note": f"Time ran out on hole {round_.hole}"}
    Scorecard.objects.filter(pk=card.pk).update(ended=card.competition.closes, **changed)
