"""How hard a course is, by the score of a player who picks at random.

Frozen: handicaps are worked out from these figures, so a deal must keep its rating for ever.
"""

import random
from collections.abc import Callable, Iterable
from enum import StrEnum
from fractions import Fraction

from golfengine.game.cards import rank
from golfengine.game.deals import MAX_DEAL
from golfengine.game.position import COLUMNS, DEPTH, Position
from golfengine.game.rules import Rules
from golfengine.solver.packed import Packed

PLAYS_A_HOLE = 8

# Over the 20,000 courses of deals 1000001-1180000, to a tenth: `python -m benchmarks.rating`.
MEAN_RATING = {
    Rules.STRICT: Fraction("101.6"),
    Rules.QUEENS: Fraction("80.8"),
    Rules.WRAP: Fraction("44.9"),
}

# This far either side of the mean is medium, which makes each band about a third of courses.
MEDIUM_WITHIN = 5


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def hole_rating(deal: int, rules: Rules) -> Fraction:
    position = Position.deal(deal, rules)
    packed = Packed(position)
    wastes = [rank(card) for card in (position.waste, *position.stock)]
    # Past every deal number, so that the player's choices never echo a shuffle.
    chance = random.Random(MAX_DEAL + deal).random
    total = sum(_play_at_random(packed, wastes, chance) for _ in range(PLAYS_A_HOLE))
    return Fraction(total, PLAYS_A_HOLE)


def course_rating(deals: Iterable[int], rules: Rules) -> Fraction:
    return sum((hole_rating(deal, rules) for deal in deals), Fraction(0))


def difficulty(rating: Fraction, rules: Rules) -> Difficulty:
    above_mean = rating - MEAN_RATING[rules]
    if abs(above_mean) <= MEDIUM_WITHIN:
        return Difficulty.MEDIUM
    return Difficulty.HARD if above_mean > 0 else Difficulty.EASY


def _play_at_random(packed: Packed, wastes: list[int], chance: Callable[[], float]) -> int:
    """Plays any card that fits and turns the stock only when none does. A choice costs one draw."""
    table, fits, rank_of = packed.table, packed.fits, packed.rank_of
    left = COLUMNS * DEPTH
    for turns, waste in enumerate(wastes, start=1):
        while playable := table & fits[waste]:
            if playable & (playable - 1):
                for _ in range(int(chance() * playable.bit_count())):
                    playable &= playable - 1
            card = playable & -playable
            table -= card >> 1
            waste = rank_of[card]
            left -= 1
        if not left:
            return turns - len(wastes)
    return left
