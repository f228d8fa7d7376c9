from fractions import Fraction

from golfengine.scoring.ranking import countback_key, rank


def places(**cards):
    ranked = rank(cards, lambda name: countback_key([int(score) for score in cards[name]]))
    return [(place.entry, place.position, place.tied, place.countback) for place in ranked]


def test_countback_parts_level_totals_and_names_the_step():
    assert places(A="555555555", B="843555654", C="955444455") == [
        ("C", 1, False, "last six"),
        ("B", 2, False, "last hole"),
        ("A", 3, False, None),
    ]


def test_the_last_three_come_between():
    assert places(A="555555555", B="555655455")[0] == ("B", 1, False, "last three")


def test_cards_still_level_share_a_position():
    assert places(D="955555555", B="555555555", C="465555555", A="155555555") == [
        ("A", 1, False, None),
        ("B", 2, True, None),
        ("C", 2, True, None),
        ("D", 4, False, None),
    ]


def test_fractions_are_compared_exactly():
    keys = {"P": (45, 36 - Fraction(20, 3), 0, 0), "Q": (45, Fraction(88, 3), 0, 0)}
    assert [place.tied for place in rank(keys, keys.get)] == [True, True]


def test_an_empty_field():
    assert places() == []
