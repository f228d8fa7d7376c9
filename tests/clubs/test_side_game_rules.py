"""Skins, teams, eclectic and divisions, as pure functions."""

from hypothesis import given, settings
from hypothesis import strategies as st

from clubs.events.teams import SIZES, balanced
from clubs.formats import eclectic, skins, teams
from clubs.seasons.divisions import split
from golfengine.scoring.formats import FORMATS
from golfengine.scoring.sides import Card

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
cards = st.builds(Card, st.lists(st.integers(3, 6), min_size=9, max_size=9), st.integers(-9, 30))
STROKE = FORMATS["stroke"]


def test_skins_carry_over_and_can_go_unclaimed():
    field = {1: Card([3, 5, 5, 2, 9, 9, 9, 9, 9]), 2: Card([4, 5, 5, 6, 9, 9, 1, 9, 9])}
    a, b, holes = skins.play(field)
    assert (a["skins"], b["skins"], holes["unclaimed"]) == (4, 3, 2)


@seeded
@given(st.lists(cards, max_size=5))
def test_there_are_always_nine_skins(field):
    *winners, holes = skins.play(dict(enumerate(field)))
    assert sum(line["skins"] for line in winners) + holes["unclaimed"] == 9


@seeded
@given(st.lists(cards, min_size=2, max_size=8), st.integers(1, 8), cards)
def test_another_card_never_hurts_a_team(team, count, extra):
    (before,), (after,) = (teams.play({1: each}, count, STROKE) for each in (team, [*team, extra]))
    assert ("position" in before) == (len(team) >= count)
    if "position" in before:
        assert all(a <= b for a, b in zip(after["scores"], before["scores"], strict=True))
        assert before["total"] <= sum(sum(card.net_scores) for card in team[:count])


def test_teams_count_back_like_players():
    lines = teams.play({1: [Card([4] + [5] * 8)], 2: [Card([5] * 8 + [4])], 3: []}, 1, STROKE)
    assert [(it["side"], it.get("countback")) for it in lines] == [
        *((2, "last six"), (1, None), (3, None))
    ]


@seeded
@given(st.integers(2, 200), st.integers(2, 8))
def test_balanced_teams_are_legal_and_even(players, size):
    picked = [team for _name, team in balanced(range(players), size)]
    assert sorted(player for team in picked for player in team) == list(range(players))
    assert {len(team) for team in picked} <= set(SIZES)
    assert max(map(len, picked)) - min(map(len, picked)) <= 1
    assert len({sum(team[: players // len(picked) // 2 * 2]) for team in picked}) == 1


@seeded
@given(st.lists(cards, min_size=1, max_size=6))
def test_an_eclectic_is_no_worse_than_any_round_and_ignores_their_order(rounds):
    (best,) = eclectic.play({1: rounds})
    assert [best] == eclectic.play({1: rounds[::-1]})
    for hole, score in enumerate(best["scores"]):
        assert score == min(card.net_scores[hole] for card in rounds)


@seeded
@given(st.integers(4, 30), st.integers(1, 4))
def test_a_split_keeps_the_fields_order_and_is_even(players, count):
    divisions = list(split(range(players), count).values())
    assert divisions == sorted(divisions)
    sizes = [divisions.count(number) for number in range(1, count + 1)]
    assert max(sizes) - min(sizes) <= 1
