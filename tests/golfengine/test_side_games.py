"""Match play, the draw, skins, teams, eclectic and divisions, as pure functions."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfengine.scoring import brackets, merit
from golfengine.scoring.formats import divisions, eclectic, skins, teams
from golfengine.scoring.formats.match_play import Player, decide
from golfengine.scoring.sides import Card

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
nine = st.lists(st.integers(3, 6), min_size=9, max_size=9)
part = st.lists(st.integers(3, 6), max_size=9)
cards = st.builds(Card, nine, st.integers(-9, 30))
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


def test_skins_carry_over_and_can_go_unclaimed():
    game = skins.play(
        {"A": Card([3, 5, 5, 2, 9, 9, 9, 9, 9]), "B": Card([4, 5, 5, 6, 9, 9, 1, 9, 9])}
    )
    assert (game.won_by("A"), game.won_by("B"), game.unclaimed) == (4, 3, 2)


@seeded
@given(st.lists(cards, max_size=5))
def test_there_are_always_nine_skins(field):
    game = skins.play(dict(enumerate(field)))
    assert sum(game.won_by(place.entry) for place in game.places) + game.unclaimed == 9


@seeded
@given(st.lists(cards, min_size=2, max_size=8), st.integers(1, 8), cards)
def test_another_card_never_hurts_a_team(team, count, extra):
    before = teams.team_card(team, count)
    assert (before is None) == (len(team) < count)
    if before:
        after = teams.team_card([*team, extra], count)
        assert all(a <= b for a, b in zip(after.scores, before.scores, strict=True))
        assert sum(before.scores) <= sum(sum(card.net_scores) for card in team[:count])


def test_teams_count_back_like_players():
    places = teams.rank(
        {"early": Card(with_birdies(1)), "late": Card(with_birdies(9)), "few": None}
    )
    assert [(p.entry, p.countback) for p in places] == [("late", "last six"), ("early", None)]


@seeded
@given(st.integers(2, 200), st.integers(2, 8))
def test_balanced_teams_are_legal_and_even(players, size):
    picked = teams.balance(range(players), size)
    assert sorted(player for team in picked for player in team) == list(range(players))
    assert {len(team) for team in picked} <= set(teams.SIZES)
    assert max(map(len, picked)) - min(map(len, picked)) <= 1
    assert len({sum(team[: players // len(picked) // 2 * 2]) for team in picked}) == 1


@seeded
@given(st.lists(cards, min_size=1, max_size=6))
def test_an_eclectic_is_no_worse_than_any_round_and_ignores_their_order(rounds):
    best = eclectic.best_card(rounds)
    assert best == eclectic.best_card(rounds[::-1])
    for hole, score in enumerate(best.scores):
        assert score == min(card.net_scores[hole] for card in rounds)


@seeded
@given(st.lists(st.integers(1, 6), min_size=1, max_size=30), st.integers(1, 4))
def test_a_division_keeps_the_fields_order(positions, count):
    split = divisions.split(range(len(positions)), count)
    assert list(split.values()) == sorted(split.values())
    own = {player for player, division in split.items() if division == 1}
    for place in divisions.places_within(dict(enumerate(positions)), own):
        assert place.position == 1 + sum(positions[p] < positions[place.entry] for p in own)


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
