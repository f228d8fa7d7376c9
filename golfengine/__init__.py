"""Golf solitaire as immutable values: standard library only, with no clock and no I/O.

The names in `__all__` are the public interface. The submodules are internal.
"""

from golfengine.errors import BadInput, GolfError, IllegalMove
from golfengine.hand import Hand
from golfengine.position import Position
from golfengine.round import Round
from golfengine.rules import Rules, Undo

__all__ = ["BadInput", "GolfError", "Hand", "IllegalMove", "Position", "Round", "Rules", "Undo"]
