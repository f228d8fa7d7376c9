import random
from dataclasses import replace

import pytest

from courses import boards, cards
from courses.board_json import as_json
from tests.support import builders as make
from tests.support.builders import JsonClient, card_of, signed_in, summary, totalling

pytestmark = pytest.mark.django_db


@pytest.fixture
def competition():
    return make.course(creator=make.guest("Maker"))


def test_countback_decides_and_says_how(competition):
    card_of(competition, "A", [5] * 9)
    card_of(competition, "B", [8, 4, 3, 5, 5, 5, 6, 5, 4])
    card_of(competition, "C", [9, 5, 5, 4, 4, 4, 4, 5, 5])
    rows = JsonClient().get(f"/courses/{competition.code}/leaderboard").json()["rows"]
    assert [(row["player"]["name"], row["position"], row["countback"]) for row in rows] == [
        ("C", 1, "last six"),
        ("B", 2, "last hole"),
        ("A", 3, None),
    ]


def test_level_cards_share_a_position(competition):
    for name, total in zip("ABCD", (40, 45, 45, 50), strict=True):
        card_of(competition, name, totalling(total))
    assert summary(boards.leaderboard(competition)) == [
        ("1", "A"),
        ("T2", "B"),
        ("T2", "C"),
        ("4", "D"),
    ]


def test_one_good_hole_does_not_lead(competition):
    card_of(competition, "Three", [4, 4, 4])
    card_of(competition, "One", [0])
    card_of(competition, "Finished", totalling(80))
    board = as_json(boards.leaderboard(competition))
    assert summary(board) == [("1", "Finished"), ("playing", "One"), ("playing", "Three")]
    assert [(e["to_par"], e["thru"], e["scores"]) for e in board["others"]] == [
        (-5, 1, [0]),
        (-3, 3, [4, 4, 4]),
    ]


def test_only_a_first_round_goes_on_the_board(competition):
    first = card_of(competition, "Ann", [9])
    script, rounds = make.api(first.player), f"/courses/{competition.code}/rounds"
    assert script.post(rounds).json() == {"id": first.pk, "ranked": True}
    make.score(first, [9] * 9)
    second = script.post(rounds).json()
    assert not second["ranked"]
    make.score(competition.cards.get(pk=second["id"]), [0] * 9)
    assert [row["total"] for row in as_json(boards.leaderboard(competition))["rows"]] == [81]


def test_namesakes_are_told_apart_even_after_a_rename(competition):
    card_of(competition, "Sam", [1])
    card_of(competition, "sam", [2])
    third = card_of(competition, "Pat", [3])
    signed_in(third.player).post("/account/name", {"name": "Sam"})
    others = as_json(boards.leaderboard(competition))["others"]
    assert [(e["player"]["name"], e["player"]["namesake"]) for e in others] == [
        ("Sam", 1),
        ("sam", 2),
        ("Sam", 3),
    ]


def test_pages_and_own_positions_agree_with_ranking_the_whole_field(competition):
    chance = random.Random(2)
    field = [
        card_of(
            competition,
            "P",
            [chance.choice([-16, 35]), *[5] * 6, chance.randint(4, 6), chance.randint(4, 6)][
                :holes
            ],
        )
        for holes in [9] * 130 + [3] * 80
    ]

    def key(card):
        return [sum(card.scores[-holes:]) for holes in (9, 6, 3, 1)]

    keys = [key(card) for card in field if card.finished]
    pages = [as_json(boards.leaderboard(competition, page)) for page in (1, 2, 3, 4)]
    assert [(len(p["rows"]), len(p["others"])) for p in pages] == [
        (100, 0),
        (30, 70),
        (0, 10),
        (0, 0),
    ]
    whole = boards.leaderboard(competition)
    rows = {row["round"]: row for page in pages for row in page["rows"]}
    for card in field[:130]:
        row = rows[card.pk]
        assert row["position"] == 1 + sum(other < key(card) for other in keys)
        assert row["tied"] == (keys.count(key(card)) > 1)
        alone = replace(whole, me=boards.standing(card))
        assert as_json(alone)["me"] == row
    last = max(field[:130], key=key)
    assert (
        make.api(last.player).get(f"/courses/{competition.code}/leaderboard").json()["me"]
        == rows[last.pk]
    )


@pytest.mark.parametrize("page", ["0", "-1", "x", "1" * 30, "²"])
def test_a_bad_page_is_refused(competition, page):
    refused = JsonClient().get(f"/courses/{competition.code}/leaderboard?page={page}")
    assert (refused.status_code, refused.json()["code"]) == (400, "bad_page")


def test_the_creator_removes_an_entry_and_its_player_gets_no_second_ranked_round(competition):
    rude = card_of(competition, "Rude", totalling(30))
    card_of(competition, "Ann", totalling(50))
    signed_in(competition.creator).post(f"/c/{competition.code}/remove/{rude.pk}")
    assert summary(boards.leaderboard(competition)) == [("1", "Ann")]
    assert not cards.start(competition, rude.player).ranked
