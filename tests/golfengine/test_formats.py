from fractions import Fraction

from golfengine.scoring.formats import FORMATS
from golfengine.scoring.merit import award, order_of_merit
from golfengine.scoring.sides import Card

PAR = [5] * 9
STROKE, STABLEFORD = FORMATS["stroke"], FORMATS["stableford"]


def order(cards, format_=STROKE):
    return [(p.entry, p.position, p.countback) for p in format_.rank(cards)]


def test_net_countback_takes_off_exact_fractions_of_the_handicap():
    cards = {"P": [Card([6, 6, 6, 7, 7, 6, 6, 6, 5], 10)], "Q": [Card([6] * 9, 9)]}
    assert order(cards) == [("Q", 1, "last six"), ("P", 2, None)]


def test_net_countback_is_not_decided_by_where_the_whole_strokes_fall():
    # With whole strokes both last sixes would be 30, and the last three would favour Q.
    cards = {
        "Q": [Card([6, 6, 6, 7, 6, 6, 6, 6, 5], 9)],
        "P": [Card([7, 6, 6, 6, 6, 6, 6, 6, 6], 10)],
    }
    assert order(cards)[0] == ("P", 1, "last six")


def test_stableford_forgives_one_disaster():
    cards = {"steady": [Card(PAR)], "wild": [Card([35, 1, 1, 1, 5, 5, 5, 5, 5])]}
    assert order(cards)[0][0] == "steady"
    assert order(cards, STABLEFORD)[0][0] == "wild"


def test_stableford_counts_back_on_points_highest_first():
    cards = {"early": [Card([1, *PAR[1:]])], "late": [Card([*PAR[1:], 3])]}
    assert order(cards, STABLEFORD) == [("late", 1, "last six"), ("early", 2, None)]


def test_net_stableford_gives_spare_strokes_on_the_first_holes():
    assert STABLEFORD.against_par(Card([9] * 9, 20)) == [0, 0, 1, 1, 1, 1, 1, 1, 1]


def test_a_championship_tie_goes_to_the_last_round_then_its_countback():
    low, high = Card([4, *PAR[1:]]), Card([6, *PAR[1:]])
    cards = {"A": [low, high], "B": [high, low], "C": [high, Card([*PAR[1:], 4])]}
    assert order(cards) == [("C", 1, "last six"), ("B", 2, "last round"), ("A", 3, None)]


def test_the_cut_lets_ties_through_whatever_their_countback():
    cards = {
        "A": [Card([0, *PAR[1:]])],
        "B": [Card([4, *PAR[1:]])],
        "C": [Card([*PAR[1:], 4])],
        "D": [Card(PAR)],
    }
    assert STROKE.make_the_cut(cards, 2) == {"A", "B", "C"}


def test_pace_counts_only_the_holes_finished():
    assert STROKE.pace([Card([4, 4, 4])]) == -3
    assert STROKE.pace([Card([4, 4, 4], 11)]) == -8
    assert STABLEFORD.pace([Card([1, 10])]) == 1


def test_a_tie_pools_and_splits_its_points():
    earned = award([("A", 1), ("B", 2), ("C", 2), ("D", 4)], [500, 460, 420, 390])
    assert earned == {"A": 500, "B": 440, "C": 440, "D": 390}


def test_a_tie_past_the_end_of_the_table_splits_what_is_left_exactly():
    assert award([("A", 1), ("B", 1), ("C", 1)], [10], weight=2)["C"] == Fraction(20, 3)


def test_the_worst_weeks_are_dropped_and_a_missed_one_is_not_among_them():
    weeks = [{"A": 10, "B": 30}, {"A": 30}, {"A": 20, "B": 20}]
    first, second = order_of_merit(weeks, best=2)
    assert (first.entry.player, first.entry.total, first.entry.dropped) == ("A", 50, {0})
    assert (second.entry.weeks, second.entry.dropped) == ((30, None, 20), set())
    assert (first.position, second.position, second.tied) == (1, 1, True)
