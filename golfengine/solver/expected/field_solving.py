"""Solving for every hand that a deal can have.

Everyone has the same unturned ranks after the same number of turns, so a few solves that each start
from many tables serve them all. Only the values that some line or its luck can meet are kept.
"""

from collections.abc import Generator, Iterator
from itertools import accumulate

import numpy as np

from golfengine.game.cards import rank
from golfengine.game.position import Position
from golfengine.solver.best import tables_met
from golfengine.solver.expected.field import WHOLE, first_key
from golfengine.solver.expected.solving import tables_after
from golfengine.solver.expected.stocks import SteadyMix, TrueStock
from golfengine.solver.expected.tables import Array, Tables
from golfengine.solver.expected.values import estimates, exact_layers
from golfengine.solver.expected.view import View

# In tables times cases. A solve with a layer this large takes about 350 MB, or 220 MB paused.
_WIDEST_LAYER = 52_000_000
_UNKNOWN = np.iinfo(np.int16).max

Ranks = tuple[int, ...]
# The numbers of some tables, or their values, by the ranks then unturned.
ByStock = dict[Ranks, Array]


def solve_field(position: Position, exact_states: int) -> Iterator[bytes]:
    """Packed for a `Field`: exact where a view has at most so many states, estimated before.

    It comes in pieces, which are empty while the work goes on, so that a caller can pause it.
    """
    # The deal's own table, with the stock as it is after each turn.
    views = list(accumulate(map(rank, position.stock), View.turn, initial=View.of(position)))
    met = dict(_tables_met(position, views))
    exact = {ranks: np.full(len(numbers), _UNKNOWN, np.int16) for ranks, numbers in met.items()}
    found = {(first_key(None, ranks), ranks): values for ranks, values in exact.items()}
    for size, ranks, values in _estimates(met, views, exact_states):
        found[first_key(size, ranks), ranks] = values
        yield b""
    starts = [_small(met[view.unturned], view, exact_states) for view in views]
    whole = True
    for turns in _plan(views, starts):
        whole &= yield from _solve(views[turns.start], starts[turns], met, exact)

    blocks = [(*block, found[block] != _UNKNOWN) for block in sorted(found)]
    yield from ((first + met[ranks][known]).tobytes() for first, ranks, known in blocks)
    yield np.uintc(WHOLE).tobytes() * whole
    yield from (found[first, ranks][known].tobytes() for first, ranks, known in blocks)
    yield np.int16().tobytes() * whole


def _tables_met(position: Position, views: list[View]) -> Iterator[tuple[Ranks, Array]]:
    for turns, by_card in enumerate(tables_met(position)):
        for card, tables in by_card.items():
            view = views[turns - 1].turn(card) if turns else views[0]
            octets = tables.to_bytes(tables.bit_length() // 8 + 1, "little")
            bits = np.unpackbits(np.frombuffer(octets, np.uint8), bitorder="little")
            yield view.unturned, np.flatnonzero(bits.view(bool)).astype(np.uintc)


def _estimates(
    met: ByStock, views: list[View], exact_states: int
) -> Iterator[tuple[int, Ranks, Array]]:
    tables = tables_after(views[0])
    for view in (view for view in views if view.states > exact_states):
        size = len(view.unturned)
        now, turned = estimates(tables, SteadyMix(view.unturned))
        yield size, view.unturned, now[tables.rows(met[view.unturned], 0)]
        for ranks in {view.turn(card).unturned for card in view.unturned}:
            yield size, ranks, turned[tables.rows(met[ranks], 0)]


def _digits(view: View) -> list[int]:
    """The bases of a table's number, the most significant first."""
    return [height + 1 for height in reversed(view.heights)]


def _small(numbers: Array, view: View, most_states: int) -> Array:
    following = np.ones(1, np.intp)
    for base in _digits(view):
        following = np.outer(following, np.arange(base, 0, -1)).ravel()
    return numbers[following[numbers] <= most_states // view.cases]


def _plan(views: list[View], starts: list[Array]) -> list[slice]:
    """Which turns to solve together. Later starts have fewer cases but lead to more tables, many
    of which an earlier solve covers too. This is the cheapest way that fits in memory."""
    counts = [_following(view, each) for view, each in zip(views, starts, strict=True)]
    plans: dict[int, tuple[int, list[slice]]] = {len(views): (0, [])}
    for first, view in reversed(list(enumerate(views))):
        width = max(TrueStock(view.unturned).widths) if counts[first] else _WIDEST_LAYER + 1
        ways = [
            (counts[end - 1] * view.cases + cost, [slice(first, end), *rest])
            for end, (cost, rest) in plans.items()
            if end == first + 1 or counts[end - 1] * width <= _WIDEST_LAYER
        ]
        plans[first] = min(ways, key=lambda way: way[0])
    return [turns for turns in plans[0][1] if counts[turns.start]]


def _following(view: View, starts: Array) -> int:
    """How many tables would follow from these, if any card could be played."""
    follows = np.zeros(_digits(view), bool)
    follows.ravel()[starts] = True
    for axis in range(follows.ndim):
        by_taken = np.moveaxis(follows, axis, 0)
        for taken in range(1, len(by_taken)):
            by_taken[taken] |= by_taken[taken - 1]
    return int(np.count_nonzero(follows))


def _solve(
    view: View, starts: list[Array], met: ByStock, exact: ByStock
) -> Generator[bytes, None, bool]:
    """Fills in `exact`. False if it is too large."""
    tables, stock = Tables(view, starts), TrueStock(view.unturned)
    # Solving it in parts costs more than leaving each line to solve its own.
    if len(tables.numbers(0)) * max(stock.widths) > _WIDEST_LAYER:
        return False
    for size, layer in enumerate(exact_layers(tables, stock)):
        for ranks, numbers in met.items():
            if len(ranks) == size and (size < len(view.unturned) or ranks == view.unturned):
                here = tables.reached(numbers, size)
                case = stock.case(ranks)
                column = np.concatenate([level[:, case] for level in layer])
                exact[ranks][here] = column[tables.rows(numbers[here], size)]
        yield b""
    return True
