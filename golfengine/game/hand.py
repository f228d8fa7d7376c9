"""One hole being played: a position with its undo and redo."""

from dataclasses import dataclass, field

from golfengine.errors import CannotRedo, CannotUndo
from golfengine.game.position import DRAW, Position
from golfengine.game.rules import Undo
from golfengine.phrases import gettext_noop

UNDO = "u"
REDO = "r"


@dataclass(frozen=True, slots=True)
class Hand:
    """`line` holds the moves that stand and `undone` those that redo would replay, next first."""

    position: Position
    policy: Undo = Undo.FREE
    line: str = ""
    undone: str = ""
    earlier: tuple[Position, ...] = field(default=(), repr=False)

    @property
    def can_undo(self) -> bool:
        return self._why_no_undo() is None

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    @property
    def longest_run(self) -> int:
        """The most cards played without turning the stock."""
        return max(map(len, self.line.split(DRAW)))

    def undo(self) -> "Hand":
        if reason := self._why_no_undo():
            raise CannotUndo(reason)
        undone = self.line[-1] + self.undone
        return Hand(self.earlier[-1], self.policy, self.line[:-1], undone, self.earlier[:-1])

    def redo(self) -> "Hand":
        if not self.undone:
            raise CannotRedo(gettext_noop("There is nothing to redo."))
        return self._move(self.undone[0], undone=self.undone[1:])

    def after(self, actions: str) -> "Hand":
        """The hand after a line that may also hold "u" (undo) and "r" (redo)."""
        hand = self
        for action in actions:
            if action == UNDO:
                hand = hand.undo()
            elif action == REDO:
                hand = hand.redo()
            else:
                hand = hand._move(action, undone="")
        return hand

    def _move(self, move: str, undone: str) -> "Hand":
        earlier = (*self.earlier, self.position)
        return Hand(self.position.after(move), self.policy, self.line + move, undone, earlier)

    def _why_no_undo(self) -> str | None:
        if self.policy == Undo.NONE:
            return gettext_noop("This round has no undo.")
        if not self.line:
            return gettext_noop("There is nothing to undo.")
        if self.policy == Undo.FAIR and self.line[-1] == DRAW:
            return gettext_noop("A stock turn cannot be undone in this round.")
        return None
