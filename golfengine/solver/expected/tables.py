"""Every table that can follow from a view, and the plays between them, laid out for NumPy.

Tables are grouped into levels by the cards gone, so a play always leads to the next level. Within
a level they are sorted by the fewest stock turns that reach them, so those within reach of n turns
are a prefix.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfengine.game.cards import ACE, KING
from golfengine.game.position import COLUMNS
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

    A cell is a table just after a play from one column. Cell 0 is no play, and the rest go table by
    table: `wastes` has the rank played into each. `leads_to[rank, table]` is the next level's cell
    for playing that rank. Where several columns end in one rank, `also` has the other plays in
    batches of (ranks, tables, cells), sorted by table, with no rank and table twice in one batch.
    """

    within: list[int]
    wastes: Array
    leads_to: Array
    also: list[tuple[Array, Array, Array]] = field(default_factory=list)


class Tables:
    """Those that can follow from turning the stock on some others, numbered as by `view`.

    `starts[n]` has the tables to turn on once n more cards have been turned.
    """

    def __init__(self, view: View, starts: Sequence[Array]) -> None:
        self.view, self._turns = view, len(view.unturned)
        *strides, count = accumulate((h + 1 for h in view.heights), mul, initial=1)
        self._strides = np.array(strides)
        self._ends = np.empty((len(view.columns), count), np.uint8)
        self._gone = np.zeros(count, np.uint8)
        for ends, cards, stride in zip(self._ends, view.columns, strides, strict=True):
            shape = (-1, len(cards) + 1, stride)
            ends.reshape(shape)[:] = [[card - ACE] for card in reversed(cards)] + [[_NO_CARD]]
            self._gone.reshape(shape)[:] += np.arange(len(cards) + 1, dtype=np.uint8)[:, None]
        self._place = np.zeros(count, np.int32)
        self._fewest = np.full(count, _NEVER, np.uint8)
        for turns, numbers in reversed(list(enumerate(starts))):
            self._fewest[numbers] = turns
        self.levels: list[Level] = []
        self._link(np.split(self._gone.argsort(kind="stable"), np.bincount(self._gone).cumsum()))
        self._first_rows = np.cumsum(
            [[0] * (self._turns + 1), *(level.within for level in self.levels)], axis=0
        )

    def numbers(self, unturned: int) -> Array:
        """Those that can be reached with so many cards still to turn."""
        return np.flatnonzero(self._fewest <= self._turns - unturned)

    def reached(self, numbers: Array, unturned: int) -> Array:
        return self._fewest[numbers] <= self._turns - unturned

    def rows(self, numbers: Array | int, unturned: int) -> Array:
        """Where they come among all that can be reached then, taken level by level."""
        first = self._first_rows[:, self._turns - unturned][self._gone[numbers]]
        return np.asarray(first + self._place[numbers])

    def _link(self, by_level: list[Array]) -> None:
        turns, fewest = self._turns, self._fewest
        in_stock = sorted({card - ACE for card in self.view.unturned})
        last_start = self._gone[fewest <= turns].max()
        tables = self._sort(by_level[0])
        # The rank played into each cell of this level, and the fewest turns that put each rank on
        # the waste of each table.
        wastes = np.zeros(len(tables) * COLUMNS + 1, np.uint8)
        under = np.full((RANKS, len(tables)), _NEVER, np.uint8)
        for gone, candidates in enumerate(by_level[1:]):
            size, reach = len(tables), fewest[tables]
            within = reach.searchsorted(np.arange(turns + 1, dtype=np.uint8), "right")
            self.levels.append(Level(within.tolist(), wastes, np.zeros((RANKS, size), np.int32)))

            under[in_stock] = np.minimum(under[in_stock], reach + 1)
            if self.view.rules is Rules.STRICT:
                under[KING - ACE] = _NEVER
            playable = np.full((RANKS + 1, size), _NEVER, np.uint8)
            lower_to_neighbours(playable[:RANKS], under, self.view.rules)
            ends = self._ends.take(tables, axis=1).astype(np.intp)
            slots = ends * size + np.arange(size)
            needs = playable.take(slots)
            plays = np.flatnonzero(needs <= turns)
            if not len(plays) and gone >= last_start:
                return
            ranks, slots, needs = ends.take(plays), slots.take(plays), needs.take(plays)
            results = (tables + self._strides[:, None]).take(plays)

            np.minimum.at(fewest, results, needs)
            tables = self._sort(candidates)
            places = self._place.take(results)
            under = np.full((RANKS, len(tables)), _NEVER, np.uint8)
            np.minimum.at(under.reshape(-1), ranks * len(tables) + places, needs)
            cells = 1 + places * COLUMNS + plays // max(size, 1)
            wastes = np.zeros(len(tables) * COLUMNS + 1, np.uint8)
            wastes[cells] = ranks
            _record(self.levels[-1], slots, cells)

    def _sort(self, level: Array) -> Array:
        """Gives a place to each table that can be reached, the nearest first."""
        tables: Array = level[self.reached(level, 0)]
        tables = tables[self._fewest[tables].argsort(kind="stable")]
        self._place[tables] = np.arange(len(tables))
        return tables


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
