"""Courses built to order."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice

from golfengine import rating
from golfengine.errors import GolfError
from golfengine.position import Position
from golfengine.rating import MEAN_RATING, MEDIUM_WITHIN, Difficulty, hole_rating
from golfengine.rules import Rules
from golfengine.scoring import HOLES
from golfengine.solver import best_score

# Far more than any order needs: only a source that has run out of numbers gets here.
MAX_DRAWS = 20_000


def design_course(
    rules: Rules,
    draw: Callable[[], int],
    difficulty: Difficulty | None = None,
    clearable: bool = False,
) -> tuple[int, ...]:
    """Nine different numbers from `draw`, rated as asked and, if asked, each one winnable."""
    fresh = _different(draw)
    deals = list(islice(fresh, HOLES))
    ratings = [hole_rating(deal, rules) if difficulty else Fraction(0) for deal in deals]

    def suits(total: Fraction) -> bool:
        return difficulty is None or rating.difficulty(total, rules) == difficulty

    # Rating a deal is far cheaper than solving it, so the difficulty is settled first.
    while difficulty and not suits(total := sum(ratings, Fraction(0))):
        too_easy = total < _aim(difficulty, rules)
        hole = ratings.index(min(ratings) if too_easy else max(ratings))
        deals[hole] = next(fresh)
        ratings[hole] = hole_rating(deals[hole], rules)

    for hole in range(HOLES if clearable else 0):
        others = sum(ratings, -ratings[hole])
        while not (suits(others + ratings[hole]) and _can_be_cleared(deals[hole], rules)):
            deals[hole] = next(fresh)
            if difficulty:
                ratings[hole] = hole_rating(deals[hole], rules)
    return tuple(deals)


def _aim(difficulty: Difficulty, rules: Rules) -> Fraction:
    """A rating inside the band."""
    side = {Difficulty.EASY: -1, Difficulty.MEDIUM: 0, Difficulty.HARD: 1}[difficulty]
    return MEAN_RATING[rules] + side * 2 * MEDIUM_WITHIN


def _can_be_cleared(deal: int, rules: Rules) -> bool:
    return best_score(Position.deal(deal, rules)) <= 0


def _different(draw: Callable[[], int]) -> Iterator[int]:
    drawn = set()
    for _ in range(MAX_DRAWS):
        if (deal := draw()) not in drawn:
            drawn.add(deal)
            yield deal
    raise GolfError(f"No such course could be made from {len(drawn)} different deals.")
