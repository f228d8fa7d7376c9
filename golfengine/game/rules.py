"""The three rule sets and the three undo policies."""

from enum import StrEnum

from golfengine.game.cards import ACE, KING
from golfengine.phrases import gettext_noop


class Rules(StrEnum):
    STRICT = "strict"
    QUEENS = "queens"
    WRAP = "wrap"

    def fits(self, rank: int, waste: int) -> bool:
        """Whether a card of `rank` may go on a waste card of rank `waste`."""
        if waste == KING and self is Rules.STRICT:
            return False
        gap = abs(rank - waste)
        return gap == 1 or (gap == KING - ACE and self is Rules.WRAP)

    @property
    def summary(self) -> str:
        return _RULE_SUMMARIES[self]


class Undo(StrEnum):
    FREE = "free"
    FAIR = "fair"
    NONE = "none"

    @property
    def summary(self) -> str:
        return _UNDO_SUMMARIES[self]


_RULE_SUMMARIES = {
    Rules.STRICT: gettext_noop("Nothing goes on a King. Hard: about 1 deal in 4 can be cleared."),
    Rules.QUEENS: gettext_noop(
        "A Queen goes on a King. Medium: nearly half of deals can be cleared."
    ),
    Rules.WRAP: gettext_noop(
        "Kings and Aces go on each other. Easy: over 9 deals in 10 can be cleared."
    ),
}

_UNDO_SUMMARIES = {
    Undo.FREE: gettext_noop("Take back any move, stock turns too."),
    Undo.FAIR: gettext_noop("Take back plays, but never a stock turn."),
    Undo.NONE: gettext_noop("Every move stands."),
}
