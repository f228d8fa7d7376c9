"""Two models of the unturned cards."""

from collections import Counter
from itertools import accumulate
from operator import mul

import numpy as np

from golfengine.game.cards import ACE
from golfengine.solver.expected.tables import Array


class TrueStock:
    """A card that has been turned cannot come again: a case for each set of ranks left."""

    def __init__(self, unturned: tuple[int, ...]) -> None:
        held = Counter(unturned)
        *strides, count = accumulate((n + 1 for n in held.values()), mul, initial=1)
        self._strides = dict(zip(held, strides, strict=True))
        self._ranks = [card - ACE for card in held]
        steps = np.array(strides, np.intp)
        copies = np.arange(count)[:, None] // steps % (np.fromiter(held.values(), np.intp) + 1)
        by_size = [np.flatnonzero(copies.sum(axis=1) == size) for size in range(len(unturned) + 1)]
        self.widths = [len(sets) for sets in by_size]
        self._case = np.empty(count, np.intp)
        for sets in by_size:
            self._case[sets] = np.arange(len(sets))
        # By size, for each card of each set: its rank and the case left by turning it, as one row.
        self._turns = {}
        for size, sets in enumerate(by_size[1:], start=1):
            cards = np.tile(np.arange(len(held)), len(sets)).repeat(copies[sets].ravel())
            ranks = cards.reshape(-1, size).T
            self._turns[size] = ranks * self.widths[size - 1] + self._case[sets - steps[ranks]]

    def case(self, unturned: tuple[int, ...]) -> int:
        return int(self._case[sum(self._strides[card] for card in unturned)])

    def mean(self, turned: Array, size: int) -> Array:
        """From the values under each waste with one card fewer, those of turning with `size`."""
        _, tables, cases = turned.shape
        # NumPy picks out whole rows many times faster than columns.
        rows = np.empty((len(self._ranks), cases, tables), turned.dtype)
        for row, rank in zip(rows, self._ranks, strict=True):
            row[:] = turned[rank].T
        each_card = rows.reshape(-1, tables).take(self._turns[size], axis=0, mode="clip")
        total: Array = each_card.sum(axis=0, dtype=np.int32, initial=size // 2)
        return (total // size).T


class SteadyMix:
    """Every turn draws afresh from the present mix, so the count of cards is all that changes."""

    def __init__(self, unturned: tuple[int, ...]) -> None:
        held = Counter(unturned)
        self.size, self._ranks = len(unturned), [card - ACE for card in held]
        # A rank's last card is sure to come, yet fresh draws often miss it, so it weighs extra.
        self._weights = np.array([3 * copies + 1 for copies in held.values()], np.int32)
        self._whole = int(self._weights.sum())

    def work_back(self, playing: Array, turning: Array) -> None:
        """From the best play by waste, table and cards unturned, fill in `turning` from its first
        row: the values of turning, by cards unturned and table."""
        _, tables, sizes = playing.shape
        by_size = np.empty((sizes, len(self._ranks), tables), playing.dtype)
        for row, rank in enumerate(self._ranks):
            by_size[:, row] = playing[rank].T
        for size, turned in enumerate(by_size):
            np.minimum(turned, turning[size], out=turned)
            total = np.einsum("r,rt", self._weights, turned.astype(np.int32))
            turning[size + 1] = (total + self._whole // 2) // self._whole
