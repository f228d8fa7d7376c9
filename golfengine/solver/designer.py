"""Courses built to order."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from golfengine.errors import GolfError
from golfengine.game.cards import rank
from golfengine.game.position import Position
from golfengine.game.rules import Rules
from golfengine.phrases import gettext_noop
from golfengine.scoring.par import HOLES
from golfengine.solver.best import best_score
from golfengine.solver.packed import Packed, worths
from golfengine.solver.ratings import MEAN_RATING, MEDIUM_WITHIN, Difficulty, hole_rating

# Far more than any order needs: only a source that has run out of numbers gets here.
MAX_DRAWS = 20_000

LEEWAY = 4
SCOUT_KEEPS = 8
SCOUT_MAY_LEAVE = 2

_BEYOND = Fraction(1000)


def design_course(
    rules: Rules,
    draw: Callable[[], int],
    difficulty: Difficulty | None = None,
    clearable: bool = False,
) -> tuple[int, ...]:
    """Nine different numbers from `draw`, rated as asked and, if asked, each one winnable."""
    lowest, highest = _band(difficulty, rules)
    fresh = _different(draw)
    deals: list[int] = []
    total = Fraction(0)
    while len(deals) < HOLES:
        deal = next(fresh)
        rating = hole_rating(deal, rules) if difficulty else 0
        # The holes so far must keep pace with the band, so the last one is never a rare find.
        # Some leeway at first, or a medium course would open with a dead average hole.
        share = Fraction(len(deals) + 1, HOLES)
        leeway = LEEWAY * (1 - share)
        on_pace = lowest * share - leeway < total + rating < highest * share + leeway
        if on_pace and (not clearable or _can_be_cleared(Position.deal(deal, rules), difficulty)):
            deals.append(deal)
            total += rating
    return tuple(deals)


def _band(difficulty: Difficulty | None, rules: Rules) -> tuple[Fraction, Fraction]:
    """Two course ratings, with everything strictly between them of this difficulty."""
    easy_below, hard_above = MEAN_RATING[rules] - MEDIUM_WITHIN, MEAN_RATING[rules] + MEDIUM_WITHIN
    return {
        None: (-_BEYOND, _BEYOND),
        Difficulty.EASY: (-_BEYOND, easy_below),
        Difficulty.MEDIUM: (easy_below, hard_above),
        Difficulty.HARD: (hard_above, _BEYOND),
    }[difficulty]


def _can_be_cleared(position: Position, difficulty: Difficulty | None) -> bool:
    # Few of the harder deals can be won, so the solver is asked only about the likely ones.
    if difficulty in (Difficulty.MEDIUM, Difficulty.HARD) and _scout(position) > SCOUT_MAY_LEAVE:
        return False
    return best_score(position) <= 0


def _scout(position: Position) -> int:
    """The cards left by a quick search that keeps only a few tables at each stock turn."""
    packed = Packed(position)
    worth = worths(packed, position.rules)
    tables = {packed.table: (0, position.score)}
    for turned in map(rank, (position.waste, *position.stock)):
        queue = [(table, turned) for table in tables]
        met = set(queue)
        for table, waste in queue:
            gained, left = tables[table]
            playable = table & packed.fits[waste]
            while playable:
                card = playable & -playable
                playable ^= card
                after = (table - (card >> 1), packed.rank_of[card])
                if after not in met:
                    met.add(after)
                    queue.append(after)
                    tables[after[0]] = (gained + worth[card], left - 1)
        tables = dict(sorted(tables.items(), key=lambda item: -item[1][0])[:SCOUT_KEEPS])
    return min(left for _, left in tables.values())


def _different(draw: Callable[[], int]) -> Iterator[int]:
    drawn: set[int] = set()
    for _ in range(MAX_DRAWS):
        if (deal := draw()) not in drawn:
            drawn.add(deal)
            yield deal
    raise GolfError(
        gettext_noop("No such course could be made from %(count)s different deals."),
        count=len(drawn),
    )
