"""Holes in order. A round's whole story is a log of one letter an action."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from golfengine.errors import RoundFinished
from golfengine.game.hand import Hand
from golfengine.game.position import Position
from golfengine.game.rules import Rules, Undo
from golfengine.phrases import gettext_noop

FINISH = "f"


@dataclass(frozen=True, slots=True)
class Round:
    """`hand` is the hole in play, or the last hole once the round is finished."""

    deals: tuple[int, ...] = field(repr=False)
    hand: Hand
    scores: tuple[int, ...] = ()
    longest_run: int = 0

    @classmethod
    def start(
        cls, deals: Sequence[int], rules: Rules | str = Rules.STRICT, undo: Undo | str = Undo.FREE
    ) -> Self:
        return cls(tuple(deals), Hand(Position.deal(deals[0], rules), Undo(undo)))

    @property
    def finished(self) -> bool:
        return len(self.scores) == len(self.deals)

    @property
    def hole(self) -> int:
        return min(len(self.scores) + 1, len(self.deals))

    def after(self, log: str) -> "Round":
        """The round after a hand's actions, with "f" finishing each hole."""
        round_ = self
        for action in log:
            if round_.finished:
                raise RoundFinished(gettext_noop("This round is finished."))
            if action == FINISH:
                round_ = round_._finish_hole()
            else:
                hand = round_.hand.after(action)
                round_ = Round(round_.deals, hand, round_.scores, round_.longest_run)
        return round_

    def _finish_hole(self) -> "Round":
        position = self.hand.position
        scores = (*self.scores, position.score)
        if len(scores) < len(self.deals):
            position = Position.deal(self.deals[len(scores)], position.rules)
        longest_run = max(self.longest_run, self.hand.longest_run)
        hand = Hand(position, self.hand.policy)
        return replace(self, hand=hand, scores=scores, longest_run=longest_run)
