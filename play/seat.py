"""One socket's copy of a round. The database decides; this copy only saves reading it."""

from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from common import due, wording
from common.background import DatabaseThread, spawn
from common.errors import NotFound, Refusal
from common.prepared import Prepared
from courses import cards, moves, stored_scores
from courses.models import Scorecard, Scorecards, Status
from golfengine import IllegalMove, Round
from golfengine.game.round import FINISH
from golfengine.scoring.par import HOLES, SHORT_HOLES
from play import protocol
from play.protocol import Action

ACTIONS_A_HOLE = 1000

_reloads = DatabaseThread("reloads")
_progress = DatabaseThread("progress")


def own_card(card_id: int, player_id: int) -> Scorecard:
    card = _owned.first(card_id, player_id)
    if card is None:
        raise NotFound(_("That is not one of your rounds."))
    return card


@Prepared
def _owned(card_id: int, player_id: int) -> Scorecards:
    mine = Scorecard.objects.select_related("competition__course").filter(player=player_id)
    return mine.filter(pk=card_id)


def _reload(card_id: int, player_id: int) -> Scorecard:
    due.settle()
    return own_card(card_id, player_id)


def _tell_of_progress(player_id: int) -> None:
    cards.daily_progress.send_robust(Scorecard, player_id=player_id)


def _resume(card: Scorecard) -> Round:
    """Replays only the hole in play: after a restart, everyone connects at once."""
    competition, scores = card.competition, tuple(card.scores)
    if card.finished:
        return card.replay()
    deals = competition.deals
    hand = Round.start(deals[len(scores) :], competition.course.rules, competition.undo).hand
    this_hole = card.log.rpartition(FINISH)[2]
    return Round(deals, hand, scores, card.longest_run).after(this_hole)


class Seat:
    __slots__ = (
        "card",
        "closes",
        "competition",
        "daily",
        "log",
        "owner",
        "ranked",
        "round",
        "status",
    )

    closes: datetime | None

    def __init__(self, card: Scorecard, owner: int) -> None:
        self.card, self.owner, self.competition = card.pk, owner, card.competition_id
        self.log, self.round = card.log, _resume(card)
        self.daily = card.ranked and card.competition.day is not None
        self._catch_up(card)

    def state(self) -> dict[str, Any]:
        stored = {"seq": len(self.log), "status": self.status, "closes": self.closes}
        return {"type": "state", **stored, **protocol.visible(self.round)}

    async def apply(self, action: Action) -> None:
        """Returns once the action is stored, by this call or an earlier one; else raises."""
        if self.daily and due.an_hour_has_struck():
            # A group's day closes on the hour, and must be stored before its cards move on.
            await _reloads.run(due.settle)
        try:
            if await self._store(action):
                return
        except Refusal:
            pass
        # Anything but plain success may mean that this copy is stale, so judge on a fresh one.
        for _attempt in range(2):
            self._catch_up(await _reloads.run(_reload, self.card, self.owner))
            if action.seq >= 1 and self.log[action.seq - 1 : action.seq] == action.letter:
                return
            if await self._store(action):
                return
        raise Refusal("retry", _("That move could not be saved just now."))

    async def _store(self, action: Action) -> bool:
        after = self._judge(action)
        letter = action.letter
        tally = stored_scores.tally(after) if letter == FINISH else None
        move = moves.Move(self.card, self.owner, self.competition, action.seq, letter, tally)
        if not await moves.store(move):
            return False
        self.log, self.round = self.log + letter, after
        if after.finished:
            self.status = Status.FINISHED.value
        if tally and self.daily and len(after.scores) in (SHORT_HOLES, HOLES):
            spawn(_progress.run(_tell_of_progress, self.owner))
        return True

    def _judge(self, action: Action) -> Round:
        ahead = action.seq - len(self.log)
        closed = self.closes is not None and self.closes <= timezone.now()
        # The close can itself confirm the last hole, using the number that the player meant to.
        if closed and (ahead == 1 or (ahead == 0 and self.round.finished)):
            raise Refusal("closed", _("Time is up: this competition has closed."))
        if ahead != 1:
            message = _("This round has moved on: the next action is number %(seq)s.")
            raise Refusal("out_of_step", message % {"seq": len(self.log) + 1})
        if self.status in (Status.WITHDRAWN, Status.NO_RETURN):
            raise Refusal("closed", _("This round has ended and takes no more moves."))
        if action.key is not None and action.key != protocol.position_key(self.round):
            raise Refusal(
                "out_of_step", _("That move was chosen in another position than this one.")
            )
        this_hole = len(self.log) - self.log.rfind(FINISH) - 1
        if this_hole >= ACTIONS_A_HOLE and action.letter != FINISH:
            message = _("A hole takes at most %(most)s actions. You can still finish it.")
            raise Refusal("too_many_actions", message % {"most": ACTIONS_A_HOLE})
        try:
            return self.round.after(action.letter)
        except IllegalMove as error:
            raise Refusal(error.code, wording.refusal(error)) from None

    def _catch_up(self, card: Scorecard) -> None:
        # A log only ever grows, so what is already replayed stays right.
        self.round = self.round.after(card.log[len(self.log) :])
        self.log, self.status, self.ranked = card.log, card.status, card.ranked
        self.closes = card.competition.closes if card.ranked else None
