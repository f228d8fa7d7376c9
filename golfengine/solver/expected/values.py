"""The expected score of turning the stock on every table, worked back from the last card."""

import numpy as np

from golfengine.game.cards import ACE, KING
from golfengine.game.rules import Rules
from golfengine.solver.expected.stocks import SteadyMix, TrueStock
from golfengine.solver.expected.tables import RANKS, Array, Tables, lower_to_neighbours
from golfengine.solver.expected.view import View

# Whole 900ths of a stroke fit 16 bits, and add up the same on every machine.
_STROKE = 900
_NO_PLAY = np.iinfo(np.int16).max


class Values:
    """Covers `view` and every view that can follow from it."""

    def __init__(self, view: View, *, exact: bool) -> None:
        self._tables = Tables(view)
        self._stock = TrueStock(view.unturned) if exact else SteadyMix(view.unturned)
        self._cards = sum(view.heights)
        # By cards unturned, then level: a row for each table within reach, a column for each case.
        self._turning = [
            [
                np.full((level.within[-1], 1), (self._cards - gone) * _STROKE, np.int16)
                for gone, level in enumerate(self._tables.levels)
            ]
        ]
        for size in range(1, len(view.unturned) + 1):
            self._turning.append(self._one_card_earlier(size))

    def turning(self, view: View) -> float:
        """With no card left to turn, or none on the table, this is the score itself."""
        gone, place = self._tables.find(view)
        values = self._turning[len(view.unturned)][gone]
        return int(values[place, self._stock.case(view.unturned)]) / _STROKE

    def near(self) -> dict[tuple[tuple[int, ...], int], float]:
        """By heights and cards unturned, an estimate's few values for this run and the next."""
        unturned = len(self._tables.view.unturned)
        return {
            (self._tables.heights(number), size): value / _STROKE
            for size in (unturned, unturned - 1)
            for level, values in zip(self._tables.levels, self._turning[size], strict=True)
            for number, (value,) in zip(
                level.numbers[: len(values)].tolist(), values.tolist(), strict=True
            )
        }

    def _one_card_earlier(self, size: int) -> list[Array]:
        tables, later = self._tables, self._turning[-1]
        rules, turns = tables.view.rules, len(tables.view.unturned) - size
        cases = later[0].shape[1]
        # The best on offer under each waste, for one level at a time. A cell that is out of reach
        # keeps a stale value, which only other cells out of reach can read.
        under = np.empty((RANKS + 1, tables.width, cases), np.int16)
        cells = under.reshape(-1, cases)
        cells[tables.nowhere] = _NO_PLAY
        earlier: list[Array] = []
        for level, stopping in zip(reversed(tables.levels), reversed(later), strict=True):
            count = len(stopping)
            if not count:
                earlier.append(stopping)
                continue
            playing = cells.take(level.leads_to[:, :count], axis=0, mode="clip")
            for ranks, places, leads_to in level.also:
                end = places.searchsorted(count)
                slots, flat = ranks[:end] * count + places[:end], playing.reshape(-1, cases)
                other = cells.take(leads_to[:end], axis=0, mode="clip")
                flat[slots] = np.minimum(flat.take(slots, axis=0, mode="clip"), other, out=other)
            best = under[:RANKS, :count]
            best[:] = stopping
            lower_to_neighbours(best, playing, rules)
            if rules is Rules.STRICT:
                best[KING - ACE] = stopping
            earlier.append(self._stock.mean(best[:, : level.within[turns]], size))
        if len(tables.levels) > self._cards:
            earlier[0].fill(-size * _STROKE)
        return earlier[::-1]
