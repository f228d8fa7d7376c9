"""The club pro: always the move with the lowest expected score, never seeing the stock's order."""

from golfengine.errors import HandOver
from golfengine.game.position import Position
from golfengine.phrases import gettext_noop
from golfengine.solver.expected.advice import Adviser
from golfengine.solver.expected.field import Field


def pro_move(position: Position) -> str:
    if position.over:
        raise HandOver(gettext_noop("This hand is over: the pro has no move to make."))
    return Adviser().move(position)


def pro_line(position: Position, field: Field | None = None) -> str:
    """The moves that `pro_move` makes, one after another, until the hand is over."""
    adviser, line = Adviser(field), ""
    while not position.over:
        line += adviser.move(position)
        position = position.after(line[-1])
    return line
