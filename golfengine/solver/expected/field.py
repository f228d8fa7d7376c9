"""One deal, solved for everyone who plays it. Reading it needs no NumPy."""

from bisect import bisect_left
from collections.abc import Callable

from golfengine.game.cards import KING
from golfengine.game.position import COLUMNS, DEPTH, Position
from golfengine.solver.expected.view import View

# Whole 900ths of a stroke fit 16 bits, and add up the same on every machine.
STROKE = 900
# The value of turning the stock, in those 900ths.
Solved = Callable[[View], int]

_TABLES: int = (DEPTH + 1) ** COLUMNS
# The last key of a field that lacks nothing.
WHOLE = 2**32 - 1


class Field:
    """The values that the deal's lines can need, each just as that line's own solve gives it.

    `packed` has the keys in order, of four bytes each, and then their values, of two. Which keys
    it has follows from the stock's order, so it is as secret as the deal's number.
    """

    def __init__(self, start: Position, packed: memoryview) -> None:
        self._start = View.of(start)
        split = len(packed) // 6 * 4
        self._keys, self._values = packed[:split].cast("I"), packed[split:].cast("h")
        # A few deals have a turn that is too large to solve for everyone at once.
        self.whole = self._keys[-1] == WHOLE

    def value(self, estimated_at: int | None, view: View) -> int | None:
        key = first_key(estimated_at, view.unturned) + self._start.number(view)
        at = bisect_left(self._keys, key)
        return self._values[at] if at < len(self._keys) and self._keys[at] == key else None


def first_key(estimated_at: int | None, unturned: tuple[int, ...]) -> int:
    """A table's number is added to it. `estimated_at` counts the cards unturned at the estimate."""
    # An estimate serves one run and the next. The stocks of one size that a deal can need differ
    # in just one card, so their sums tell them apart.
    use = 0 if estimated_at is None else 1 + estimated_at - len(unturned)
    return ((len(unturned) * 3 + use) * KING + sum(unturned) % KING) * _TABLES
