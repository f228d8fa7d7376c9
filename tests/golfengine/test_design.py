import random
from functools import partial
from itertools import count, cycle

import pytest

from golfengine import GolfError, Position, Rules, best_score
from golfengine.game.deals import MAX_DEAL
from golfengine.solver.designer import design_course
from golfengine.solver.ratings import Difficulty, course_rating, difficulty


def seeded(seed):
    return partial(random.Random(seed).randint, 1, MAX_DEAL)


def test_a_plain_course_is_the_first_nine_different_numbers():
    draw = (n // 2 for n in count(2)).__next__
    assert design_course(Rules.STRICT, draw) == tuple(range(1, 10))


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("wanted", Difficulty)
def test_a_course_has_the_difficulty_asked_for(rules, wanted):
    for seed in range(15):
        deals = design_course(rules, seeded(seed), wanted)
        assert len(set(deals)) == 9
        assert difficulty(course_rating(deals, rules), rules) == wanted


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("wanted", [None, *Difficulty])
def test_every_hole_of_a_clearable_course_can_be_cleared(rules, wanted):
    deals = design_course(rules, seeded(1), wanted, clearable=True)
    assert len(set(deals)) == 9
    assert max(best_score(Position.deal(deal, rules)) for deal in deals) <= 0
    assert wanted in (None, difficulty(course_rating(deals, rules), rules))


def test_a_source_with_too_few_numbers_is_an_error_and_not_a_hang():
    with pytest.raises(GolfError, match="8 different deals"):
        design_course(Rules.STRICT, cycle(range(1, 9)).__next__)
