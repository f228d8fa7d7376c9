"""Match play, the draw and the order of merit, as pure functions."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfengine.scoring import brackets, merit
from golfengine.scoring.formats.match_play import Player, decide

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
nine = st.lists(st.integers(3, 6), min_size=9, max_size=9)
part = st.lists(st.integers(3, 6), max_size=9)
PAR = [5] * 9


def with_birdies(*holes):
    return [4 if hole in holes else 5 for hole in range(1, 10)]


@pytest.mark.parametrize(
    ("high", "low", "closed", "expected"),
    [
        (Player(with_birdies(1, 2, 4)), Player(PAR), False, (0, "3&2")),
        (Player(with_birdies(1)), Player(with_birdies(8)), False, (1, "countback")),
        (Player(PAR), Player(PAR), False, (0, "seed")),
        (Player(PAR), Player(with_birdies(9)), False, (1, "1 up")),
        (Player(PAR), Player(with_birdies(1, 9)), False, (1, "2 up")),
        (Player([4] * 5), Player([5] * 5), False, (0, "5&4")),
        (Player([4] * 4), Player(PAR), False, (None, "")),
        (Player([4] * 4), Player(PAR), True, (1, "1 up")),
        (Player(PAR, 20), Player(PAR, 18), False, (0, "2&1")),
        (Player(PAR, 20), Player(PAR), False, (0, "seed")),
        (Player(), Player(PAR), False, (None, "")),
        (Player(), Player([]), True, (1, "walkover")),
        (Player(), Player(), True, (None, "void")),
        (Player(), Player(), False, (None, "")),
        (Player(PAR, disqualified=True), Player(), True, (1, "walkover")),
        (Player(PAR, disqualified=True), Player(PAR, disqualified=True), False, (None, "void")),
        (Player([4], withdrawn=True), Player([5]), False, (1, "walkover")),
        (Player([4], withdrawn=True), Player(), False, (None, "")),
        (Player([4] * 5, withdrawn=True), Player(PAR), False, (0, "5&4")),
        (Player([4] * 9, disqualified=True), Player(PAR), False, (1, "walkover")),
        (Player(PAR, disqualified=True), Player([5], withdrawn=True), True, (1, "walkover")),
        (Player(PAR, conceded=True), Player(), False, (1, "walkover")),
    ],
)
def test_a_match(high, low, closed, expected):
    state = decide(high, low, closed=closed)
    assert (state.winner, state.result) == expected


@seeded
@given(nine, nine, st.integers(0, 9), st.integers(0, 9))
def test_playing_on_never_changes_a_decided_match(ours, theirs, one, other):
    early = decide(Player(ours[:one]), Player(theirs[:other]))
    assert early.winner is None or early == decide(Player(ours), Player(theirs), closed=True)


@seeded
@given(part, part, st.integers(0, 20), st.integers(0, 20))
def test_the_close_decides_every_match_and_seeding_only_a_dead_heat(ours, theirs, one, other):
    a, b = Player(ours, one), Player(theirs, other)
    state, swapped = decide(a, b, closed=True), decide(b, a, closed=True)
    assert state.result == swapped.result
    assert {state.winner, swapped.winner} == ({0} if state.result == "seed" else {0, 1})


def test_the_usual_draw():
    assert brackets.draw(8) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert brackets.draw(5) == [(1, None), (4, 5), (2, None), (3, None)]


def test_in_every_draw_the_top_seeds_have_the_byes_and_meet_last():
    for players in brackets.SIZES:
        pairs = brackets.draw(players)
        assert sorted(filter(None, sum(pairs, ()))) == list(range(1, players + 1))
        byes = sorted(high for high, low in pairs if low is None)
        assert byes == list(range(1, 2 * len(pairs) - players + 1))
        left = [high for high, _ in pairs]
        while len(left) > 1:
            assert sorted(left) == list(range(1, len(left) + 1))
            left = list(map(min, left[::2], left[1::2]))


@seeded
@given(
    st.lists(
        st.dictionaries(st.integers(0, 5), st.sampled_from([0, 5, Fraction(20, 3), 10])), max_size=8
    ),
    st.none() | st.integers(1, 4),
)
def test_the_chart_of_positions_agrees_with_each_weeks_table(weeks, best):
    assert merit.positions_by_week(weeks, best) == [
        {place.entry.player: place.position for place in merit.order_of_merit(weeks[:upto], best)}
        for upto in range(1, len(weeks) + 1)
    ]
