"""Two models of the unturned cards. Each gives a table one column of values for each case."""

from collections import Counter
from itertools import accumulate
from operator import mul

import numpy as np

from golfengine.game.cards import ACE
from golfengine.solver.expected.tables import RANKS, Array


class TrueStock:
    """A card that has been turned cannot come again: a case for each set of ranks left."""

    def __init__(self, unturned: tuple[int, ...]) -> None:
        held = Counter(unturned)
        *strides, count = accumulate((n + 1 for n in held.values()), mul, initial=1)
        self._strides = dict(zip(held, strides, strict=True))
        numbers = np.arange(count)
        copies = {card: numbers // self._strides[card] % (n + 1) for card, n in held.items()}
        sizes = sum(copies.values(), np.zeros(count, np.intp))
        by_size = [np.flatnonzero(sizes == size) for size in range(len(unturned) + 1)]
        self._case = np.empty(count, np.intp)
        for sets in by_size:
            self._case[sets] = np.arange(len(sets))
        # For each size and rank: how many each set holds, and the case left by turning one.
        self._turns = [
            [
                (card - ACE, n.astype(np.int32), np.where(n, self._case[sets - stride], 0))
                for card, stride in self._strides.items()
                for n in [copies[card][sets]]
            ]
            for sets in by_size
        ]

    def case(self, unturned: tuple[int, ...]) -> int:
        return int(self._case[sum(self._strides[card] for card in unturned)])

    def mean(self, turned: Array, size: int) -> Array:
        """From the values under each waste with one card fewer, those of turning with `size`."""
        total: Array | int = size // 2
        for rank, copies, left in self._turns[size]:
            total += turned[rank].take(left, axis=1, mode="clip") * copies
        return np.asarray(total // size, turned.dtype)


class SteadyMix:
    """Every turn draws afresh from the present mix, so the count of cards is all that changes."""

    def __init__(self, unturned: tuple[int, ...]) -> None:
        copies = np.bincount([card - ACE for card in unturned], minlength=RANKS)
        # A rank's last card is sure to come, yet fresh draws often miss it, so it weighs extra.
        self._weights = np.where(copies, 3 * copies + 1, 0).astype(np.int32)[:, None, None]
        self._whole = int(self._weights.sum())

    def case(self, unturned: tuple[int, ...]) -> int:
        return 0

    def mean(self, turned: Array, size: int) -> Array:
        total: Array = (turned * self._weights).sum(axis=0, dtype=np.int32)
        return np.asarray((total + self._whole // 2) // self._whole, turned.dtype)
