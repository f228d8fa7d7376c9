"""Handicaps rest on these figures. If a pinned one fails, mend the code and not the figure."""

import random
from fractions import Fraction

import pytest

from golfengine import Position, Rules
from golfengine.game.deals import MAX_DEAL
from golfengine.solver.ratings import MEAN_RATING, course_rating, difficulty, hole_rating


@pytest.mark.parametrize(
    ("rules", "mean", "deals_1_to_9", "deals_1_to_500", "last_deal"),
    [
        (Rules.STRICT, "101.6", "114.375", "5692.5", "8.5"),
        (Rules.QUEENS, "80.8", "87.25", "4452.875", "5.5"),
        (Rules.WRAP, "44.9", "51.5", "2524.5", "3.625"),
    ],
)
def test_ratings_never_drift(rules, mean, deals_1_to_9, deals_1_to_500, last_deal):
    assert MEAN_RATING[rules] == Fraction(mean)
    assert course_rating(range(1, 10), rules) == Fraction(deals_1_to_9)
    assert course_rating(range(1, 501), rules) == Fraction(deals_1_to_500)
    assert hole_rating(MAX_DEAL, rules) == Fraction(last_deal)


@pytest.mark.parametrize("rules", Rules)
def test_a_rating_is_the_mean_of_eight_random_plays_through_the_engine(rules):
    for deal in range(1, 21):
        chance, total = random.Random(MAX_DEAL + deal), 0
        for _ in range(8):
            position = Position.deal(deal, rules)
            while not position.over:
                fitting = position.playable
                pick = int(chance.random() * len(fitting)) if len(fitting) > 1 else 0
                position = position.play(fitting[pick]) if fitting else position.draw()
            total += position.score
        assert hole_rating(deal, rules) == Fraction(total, 8)


@pytest.mark.parametrize("rules", Rules)
def test_medium_reaches_five_strokes_either_side_of_the_mean(rules):
    ratings = [MEAN_RATING[rules] + Fraction(gap) for gap in ("-5.1", "-5", "0", "5", "5.1")]
    bands = [difficulty(rating, rules) for rating in ratings]
    assert bands == ["easy", "medium", "medium", "medium", "hard"]
