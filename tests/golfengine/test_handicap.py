from decimal import Decimal
from fractions import Fraction

import pytest

from golfengine import Rules
from golfengine.scoring.handicaps import (
    differential,
    handicap_text,
    playing_handicap,
    strokes,
    work_out,
)
from golfengine.solver.ratings import MEAN_RATING


@pytest.mark.parametrize("rules", Rules)
def test_a_differential_allows_for_the_course(rules):
    assert differential(60, MEAN_RATING[rules], rules) == 15
    assert differential(60, MEAN_RATING[rules] + Fraction(17, 8), rules) == Fraction(103, 8)


def test_a_handicap_as_the_cards_come_in():
    cards = [12, 18, 25, 15, 20, 9]
    assert [work_out(cards[:n]) for n in range(3)] == [None] * 3
    assert [str(work_out(cards[:n]).value) for n in range(3, 7)] == ["10.0", "11.0", "12.0", "9.5"]
    assert work_out(cards).counted == (0, 5)


def test_how_many_cards_count_and_the_adjustment():
    worked = [work_out(range(held)) for held in range(3, 21)]
    assert [h.held for h in worked] == list(range(3, 21))
    assert "".join(str(len(h.counted)) for h in worked) == "111222333444556678"
    assert [h.adjustment for h in worked] == [-2, -1, 0, -1] + [0] * 14


def test_only_the_last_twenty_are_held():
    handicap = work_out([-30, -30, *range(10, 30)])
    assert (handicap.value, handicap.held) == (Decimal("13.5"), 20)
    assert handicap.counted == tuple(range(2, 10))


def test_the_newer_of_equal_cards_counts():
    assert work_out([7, 7, 9]).counted == (1,)


@pytest.mark.parametrize(
    ("lowest", "text"),
    [
        ("10.25", "10.3"),
        ("10.249", "10.2"),
        ("-1.25", "+1.2"),
        ("-1.26", "+1.3"),
        ("-0.04", "0.0"),
        ("54.05", "54.0"),
        ("200", "54.0"),
    ],
)
def test_tenths_with_halves_up_and_at_most_54(lowest, text):
    assert handicap_text(work_out([Fraction(lowest)] * 5).value) == text


@pytest.mark.parametrize(
    ("value", "playing"), [("9.5", 10), ("10.5", 11), ("10.4", 10), ("-2.5", -2), ("-2.6", -3)]
)
def test_the_playing_handicap_rounds_halves_up(value, playing):
    assert playing_handicap(Decimal(value)) == playing


def test_better_than_scratch_reads_with_a_plus():
    assert [handicap_text(value) for value in (-2, 0, 20)] == ["+2", "0", "20"]


def test_spare_strokes_go_to_the_first_holes():
    assert strokes(20) == (3, 3, 2, 2, 2, 2, 2, 2, 2)
    assert strokes(-2) == (0, 0, 0, 0, 0, 0, 0, -1, -1)


def test_strokes_add_up_and_spread_evenly():
    for playing in range(-60, 55):
        given = strokes(playing)
        assert (len(given), sum(given)) == (9, playing)
        assert max(given) - min(given) <= 1
