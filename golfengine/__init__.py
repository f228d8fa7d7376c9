"""Golf solitaire as immutable values: standard library only, with no clock and no I/O.

The names in `__all__` are the public interface. The submodules are internal.
"""

from golfengine.errors import BadInput, GolfError, IllegalMove
from golfengine.game.board_text import format_board, parse_board
from golfengine.game.hand import Hand
from golfengine.game.position import Position
from golfengine.game.round import Round
from golfengine.game.rules import Rules, Undo
from golfengine.solver.best import Solution, best_score, solve

__all__ = [
    "BadInput",
    "GolfError",
    "Hand",
    "IllegalMove",
    "Position",
    "Round",
    "Rules",
    "Solution",
    "Undo",
    "best_score",
    "format_board",
    "parse_board",
    "solve",
]
