"""The expected score of turning the stock on every table, worked back from the last card.

A value depends only on its own table and case, whichever others are solved beside it.
"""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from golfengine.game.cards import ACE, KING
from golfengine.game.position import COLUMNS
from golfengine.game.rules import Rules
from golfengine.solver.expected.field import STROKE
from golfengine.solver.expected.stocks import SteadyMix, TrueStock
from golfengine.solver.expected.tables import RANKS, Array, Level, Tables, lower_to_neighbours

_NO_PLAY = np.iinfo(np.int16).max
# Tables are taken so many values at a time, which keeps the working in the processor's cache.
_BATCH = 32_000
# NumPy is quickest at picking out rows of 32 bytes, and there are never more cards to turn.
_SIZES = 16


def exact_layers(tables: Tables, stock: TrueStock) -> Iterator[list[Array]]:
    """With no card to turn, then one, and so on: for each level, a row for each table within reach
    and a column for each case. To spare memory, each layer is emptied to make the next."""
    cards, levels = sum(tables.view.heights), tables.levels
    layer = [
        np.full((level.within[-1], 1), (cards - gone) * STROKE, np.int16)
        for gone, level in enumerate(levels)
    ]
    yield layer
    for size in range(1, len(tables.view.unturned) + 1):
        layer = list(_one_card_earlier(tables, stock, layer, size))[::-1]
        if len(levels) > cards:
            layer[-1].fill(-size * STROKE)
        yield layer


def _one_card_earlier(
    tables: Tables, stock: TrueStock, later: list[Array], size: int
) -> Iterator[Array]:
    cells = _Cells(max(map(len, later)), stock.widths[size - 1], tables.view.rules)
    for level in reversed(tables.levels):
        stopping = later.pop()
        turning = np.empty((level.within[-1 - size], stock.widths[size]), np.int16)
        for some in cells.enter(level, len(stopping)):
            best = cells.best(some, stopping[some])
            cells.keep(some, best)
            if count := len(turning[some]):
                turning[some] = stock.mean(best[:, :count], size)
        yield turning


def estimates(tables: Tables, mix: SteadyMix) -> Array:
    """With all of the mix's cards unturned, then with one fewer: a value for every table."""
    cells = _Cells(max(level.within[-1] for level in tables.levels), _SIZES, tables.view.rules)
    found: list[Array] = []
    for gone, level in reversed(list(enumerate(tables.levels))):
        left = sum(tables.view.heights) - gone
        # By cards unturned, which here are the cases.
        turning = np.full((_SIZES + 1, level.within[-1]), left * STROKE, np.int16)
        for some in cells.enter(level, level.within[-1]):
            best = cells.best(some, _NO_PLAY)
            if left:
                # Tables that take turns to reach are never met with the whole stock unturned.
                most = len(tables.view.unturned) - bisect_right(level.within, some.start)
                mix.work_back(best[:, :, : min(most, mix.size)], turning[:, some])
            else:
                turning[:, 0] = -STROKE * np.arange(_SIZES + 1)
            cells.keep(some, np.minimum(best, turning[:_SIZES, some].T.copy(), out=best))
        found.insert(0, turning[[mix.size, mix.size - 1]])
    return np.concatenate(found, axis=1)


class _Cells:
    """The best on offer just after each play, for one level and for the next, where they lead.

    A cell that is out of reach keeps a stale value, which only other cells out of reach can read.
    """

    def __init__(self, most_tables: int, cases: int, rules: Rules) -> None:
        self._cases, self._rules, self._batch = cases, rules, max(1, _BATCH // cases)
        self._own, self._next = np.empty((2, 1 + most_tables * COLUMNS, cases), np.int16)
        self._own[0] = self._next[0] = _NO_PLAY
        self._table_of_cell = np.arange(min(most_tables, self._batch)).repeat(COLUMNS)

    def enter(self, level: Level, tables: int) -> list[slice]:
        """Move to the level before the last one, and cut its first tables into batches."""
        self._level, self._own, self._next = level, self._next, self._own
        firsts = range(0, tables, self._batch)
        return [slice(first, min(first + self._batch, tables)) for first in firsts]

    def best(self, some: slice, stopping: Array | int) -> Array:
        """For each waste, table and case: the better of stopping and the best play."""
        best = np.full((RANKS, some.stop - some.start, self._cases), stopping, np.int16)
        lower_to_neighbours(best, _plays(self._level, some, self._next), self._rules)
        if self._rules is Rules.STRICT:
            best[KING - ACE] = stopping
        return best

    def keep(self, some: slice, best: Array) -> None:
        cells = slice(1 + some.start * COLUMNS, 1 + some.stop * COLUMNS)
        rows = self._level.wastes[cells] * np.intp(best.shape[1])
        rows += self._table_of_cell[: len(rows)]
        best.reshape(-1, self._cases).take(rows, axis=0, out=self._own[cells], mode="clip")


def _plays(level: Level, some: slice, cells: Array) -> Array:
    """The best that follows from playing each rank on these tables."""
    playing = cells.take(level.leads_to[:, some], axis=0, mode="clip")
    flat, whole_row = playing.reshape(-1, cells.shape[1]), np.dtype((np.void, cells[0].nbytes))
    for ranks, places, leads_to in level.also:
        first, end = places.searchsorted((some.start, some.stop))
        if first == end:
            break
        slots = ranks[first:end] * playing.shape[1] + (places[first:end] - some.start)
        other = cells.take(leads_to[first:end], axis=0, mode="clip")
        np.minimum(flat.take(slots, axis=0, mode="clip"), other, out=other)
        flat.view(whole_row).put(slots, other.view(whole_row))
    return playing
