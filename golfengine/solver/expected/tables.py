"""Every table that can follow from a view, and the plays between them, laid out for NumPy.

A table's number has a digit for each column: the cards taken from it. Tables are grouped into
levels by the cards gone, so a play always leads to the next level. Within a level they are sorted
by the fewest stock turns that reach them, so those within reach of n turns are a prefix.
"""

from dataclasses import dataclass, field
from itertools import accumulate
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfengine.game.cards import ACE, KING
from golfengine.game.rules import Rules
from golfengine.solver.expected.view import View

Array = NDArray[Any]

# Arrays have a row for each rank, from 0 for the Ace, and one more that stands for no card.
RANKS = KING - ACE + 1
_NO_CARD = RANKS
_NEVER = 100


@dataclass(slots=True)
class Level:
    """`within[n]` counts the tables that n turns can reach.

    `leads_to[rank, table]` is the cell, in the next level's flattened rows, where playing that
    rank leads. Where several columns end in one rank, `also` has the other plays in batches of
    (ranks, tables, cells), sorted by table, with no rank and table twice in one batch.
    """

    numbers: Array
    within: list[int]
    leads_to: Array
    also: list[tuple[Array, Array, Array]] = field(default_factory=list)


class Tables:
    def __init__(self, view: View) -> None:
        self.view = view
        self._heights = view.heights
        *self._strides, count = accumulate((h + 1 for h in self._heights), mul, initial=1)
        self._ends = np.empty((len(view.columns), count), np.uint8)
        gone = np.zeros(count, np.uint8)
        for ends, cards, stride in zip(self._ends, view.columns, self._strides, strict=True):
            shape = (-1, len(cards) + 1, stride)
            ends.reshape(shape)[:] = [[card - ACE] for card in reversed(cards)] + [[_NO_CARD]]
            gone.reshape(shape)[:] += np.arange(len(cards) + 1, dtype=np.uint8)[:, None]
        sizes = np.bincount(gone)
        self.width = int(sizes.max())
        self.nowhere = _NO_CARD * self.width
        self._place = np.zeros(count, np.intp)
        self.levels: list[Level] = []
        self._link(np.split(gone.argsort(kind="stable"), sizes.cumsum())[1:])

    def find(self, view: View) -> tuple[int, int]:
        """The level of a later view's table, and its place there."""
        taken = [full - len(cards) for full, cards in zip(self._heights, view.columns, strict=True)]
        return sum(taken), int(self._place[sum(map(mul, taken, self._strides))])

    def heights(self, number: int) -> tuple[int, ...]:
        columns = zip(self._heights, self._strides, strict=True)
        return tuple(full - number // stride % (full + 1) for full, stride in columns)

    def _link(self, later_levels: list[Array]) -> None:
        turns = len(self.view.unturned)
        in_stock = sorted({card - ACE for card in self.view.unturned})
        strides = np.array(self._strides)
        fewest = np.full(len(self._place), _NEVER, np.uint8)
        fewest[0] = 0
        tables = np.zeros(1, np.intp)
        # The fewest turns that put each rank on the waste of each table in this level.
        under = np.full((RANKS, self.width), _NEVER, np.uint8)
        under[self.view.waste - ACE, 0] = 0
        for candidates in later_levels:
            size, reach = len(tables), fewest[tables]
            within = reach.searchsorted(np.arange(turns + 1, dtype=np.uint8), "right")
            level = Level(tables, within.tolist(), np.full((RANKS, size), self.nowhere))
            self.levels.append(level)

            wastes = under[:, :size]
            wastes[in_stock] = np.minimum(wastes[in_stock], reach + 1)
            if self.view.rules is Rules.STRICT:
                wastes[KING - ACE] = _NEVER
            playable = np.full((RANKS + 1, size), _NEVER, np.uint8)
            lower_to_neighbours(playable[:RANKS], wastes, self.view.rules)
            ends = self._ends.take(tables, axis=1).astype(np.intp)
            slots = ends * size + np.arange(size)
            needs = playable.take(slots)
            plays = np.flatnonzero(needs <= turns)
            if not len(plays):
                return
            ranks, slots, needs = ends.take(plays), slots.take(plays), needs.take(plays)
            results = (tables + strides[:, None]).take(plays)

            np.minimum.at(fewest, results, needs)
            tables = candidates[fewest[candidates] <= turns]
            tables = tables[fewest[tables].argsort(kind="stable")]
            self._place[tables] = np.arange(len(tables))
            cells = ranks * self.width + self._place.take(results)
            under.fill(_NEVER)
            np.minimum.at(under.reshape(-1), cells, needs)
            _record(level, slots, cells)


def lower_to_neighbours(target: Array, source: Array, rules: Rules) -> None:
    """Lower each rank's row of `target` to the rows of the ranks beside it in `source`."""
    np.minimum(target[1:], source[:-1], out=target[1:])
    np.minimum(target[:-1], source[1:], out=target[:-1])
    if rules is Rules.WRAP:
        np.minimum(target[0], source[-1], out=target[0])
        np.minimum(target[-1], source[0], out=target[-1])


def _record(level: Level, slots: Array, cells: Array) -> None:
    # Of several writes to one slot just one stays, and the rest go round again.
    kept = level.leads_to.reshape(-1)
    kept[slots] = cells
    spare = np.empty_like(kept)
    rest = np.flatnonzero(kept.take(slots) != cells)
    slots, cells = slots.take(rest), cells.take(rest)
    while len(slots):
        spare[slots] = cells
        stayed = spare.take(slots) == cells
        ranks, tables = np.divmod(slots[stayed], level.leads_to.shape[1])
        order = tables.astype(np.uint16).argsort(kind="stable")
        level.also.append((ranks[order], tables[order], cells[stayed][order]))
        slots, cells = slots[~stayed], cells[~stayed]
