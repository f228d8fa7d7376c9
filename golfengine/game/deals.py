"""PySolFC's deal numbers. Frozen: a number must deal the same cards for ever."""

import random
from collections.abc import Callable

from golfengine.errors import BadInput
from golfengine.game.cards import RANKS, Card

MAX_DEAL = 10**20 - 1
FIRST_TWISTER_DEAL = 32000


def shuffled_deck(number: int) -> list[Card]:
    """The 52 cards of a deal, in the order they are dealt."""
    if not 1 <= number <= MAX_DEAL:
        raise BadInput(f"Deal numbers run from 1 to {MAX_DEAL}.")
    if number < FIRST_TWISTER_DEAL:
        deck = [rank + suit for rank in RANKS for suit in "CDHS"]
        pick_below = _congruential(number)
    else:
        deck = [rank + suit for suit in "CSHD" for rank in RANKS]
        pick_below = _twister(number)
    for i in range(len(deck) - 1, 0, -1):
        j = pick_below(i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return deck[::-1]


def _congruential(state: int) -> Callable[[int], int]:
    def pick_below(limit: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) % 2**31
        return (state >> 16) % limit

    return pick_below


def _twister(seed: int) -> Callable[[int], int]:
    # Python promises to keep random() stable across versions, unlike randrange() and shuffle().
    generator = random.Random(seed)
    return lambda limit: int(generator.random() * limit)
