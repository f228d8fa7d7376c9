"""Three holes or nine, level or with strokes."""

import pytest
from django.test import Client

from courses import cards, competitions
from friends.groups import membership, places
from friends.groups.models import Group
from golfengine.scoring import strokes
from identity import changes
from tests.support import builders as make
from tests.support.builders import signed_in, summary, text
from tests.support.groups import DAY, day, family, go_round, go_three, place

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "quick_dailies")]


def figures(board):
    names = "position", "total", "strokes", "points"
    return {row["player"]["name"]: tuple(row[name] for name in names) for row in board["rows"]}


def build_form(clock, **totals):
    for _ in range(3):
        for player, total in totals.values():
            go_three(player, total)
        clock.shift(DAY)


def test_the_page_makes_three_holes_with_strokes_and_the_api_nine_level():
    Client().post("/groups/new", {"name": "A", "your_name": "Ann"})
    Client().post("/groups/new", {"name": "B", "your_name": "Bob", "holes": 9, "strokes": "no"})
    script = make.api(make.guest())
    script.post("/groups", name="C")
    made = script.post("/groups", name="D", holes=3, strokes=True).json()
    assert (made["holes"], made["strokes"]) == (3, True)
    assert script.post("/groups", name="E", holes=4).json()["code"] == "bad_holes"
    terms = Group.objects.order_by("name").values_list("holes", "strokes")
    assert list(terms) == [(3, True), (9, False), (9, False), (3, True)]


def test_one_round_counts_over_three_holes_in_one_group_and_nine_in_another():
    short, ann = family("Ann", holes=3)
    long, card = membership.create(ann, "Long"), go_three(ann, 12)
    after_three = day(short, ann)
    assert (after_three["par"], after_three["me"]["to_par"]) == (15, -3)
    assert summary(day(long, ann)) == [("playing", "Ann")]
    make.score(card, [*card.scores, *[9] * 6])
    assert day(short, ann) == after_three
    assert figures(day(long, ann)) == {"Ann": (1, 66, 0, 1)}


def test_three_finished_holes_stay_when_their_player_is_deleted():
    group, ann, bob = family("Ann", "Bob", holes=3)
    go_three(ann, 20), go_three(bob, 10)
    changes.delete(bob)
    assert summary(day(group, ann)) == [("1", "Former player"), ("2", "Ann")]


@pytest.mark.parametrize(
    ("record", "given"),
    [
        ([9, 9], None),
        ([1, 9, 30], 9),
        ([1, 4, 9, 30], 4),
        ([2.375] * 3, 2),
        ([2.5] * 3, 3),
        ([40] * 3, 18),
        ([*[0] * 20, *[7] * 6], 7),
    ],
)
def test_strokes_are_the_lower_median_of_ten_days_above_the_best_players(record, given):
    assert strokes.given({"best": [0, 0, 0], "other": record}, 3).get("other") == given


def test_points_go_by_the_total_less_strokes_which_are_fixed_at_the_first_round(clock):
    group, ann, bob, cat = family("Ann", "Bob", "Cat", holes=3, strokes=True)
    build_form(clock, ann=(ann, 5), bob=(bob, 15))
    assert figures(day(group, ann, "?date=2026-10-03"))["Bob"] == (2, 15, 0, 1)
    go_three(cat, 4)
    # She has the lowest form, so without her Bob would get none.
    membership.leave(place(group, ann))
    go_three(bob, 14)
    assert "get strokes taken off" in text(page := signed_in(bob).get(group.get_absolute_url()))
    assert "4 (14\N{MINUS SIGN}10)" in page.context["chat"]
    clock.shift(DAY)
    assert figures(day(group, bob, "?date=2026-10-04")) == {
        "Cat": (1, 4, 0, 1.5),
        "Bob": (1, 14, 10, 1.5),
    }


def test_two_places_made_one_keep_their_form(clock):
    group, ann, gran, again = family("Ann", "Gran", "Granny", holes=3, strokes=True)
    build_form(clock, ann=(ann, 5), gran=(gran, 12))
    places.merge(place(group, ann), place(group, again), place(group, gran))
    go_three(again, 12)
    assert figures(day(group, ann))["Granny"] == (1, 12, 7, 1)


@pytest.mark.parametrize("sydney_has_started", [False, True])
def test_a_change_starts_tomorrow_and_form_is_for_one_length(clock, sydney_has_started):
    group, ann, bob = family("Ann", "Bob")
    for _ in range(3):
        go_round(ann, 40), go_round(bob, 70), clock.shift(DAY)
    if sydney_has_started:
        cards.start(competitions.today(competitions.current_day() + DAY), bob)
    page = signed_in(ann).post(f"/groups/{group.code}/terms", {"holes": 3}, follow=True)
    assert f"starts on {5 + sydney_has_started} October" in text(page)
    seen = []
    for _ in range(3):
        go_round(bob, 70)
        seen.append(((board := day(group, ann))["par"], board["rows"][0]["strokes"]))
        clock.shift(DAY)
    assert seen == [(45, 0), (45 if sydney_has_started else 15, 0), (15, 0)]


@pytest.mark.parametrize(("answer", "terms"), [("holes", (3, True)), ("decline", (9, False))])
def test_an_older_groups_maker_is_offered_the_change_once(answer, terms):
    group, ann, bob = family("Ann", "Bob")
    Group.objects.update(offer_short=True)

    def offered(player):
        return "Yes, from tomorrow" in text(signed_in(player).get(group.get_absolute_url()))

    assert (offered(ann), offered(bob)) == (True, False)
    signed_in(ann).post(f"/groups/{group.code}/terms", {answer: 3})
    assert (offered(ann), Group.objects.values_list("holes", "strokes").get()) == (False, terms)


def test_leaving_and_removing_say_that_todays_points_go_and_the_removed_are_told():
    group, ann, bob = family("Ann", "Bob")
    assert text(signed_in(ann).get(f"/groups/{group.code}/members")).count("today’s points go") == 2
    membership.remove(place(group, ann), place(group, bob))
    page = signed_in(bob).get(group.get_absolute_url())
    assert (page.status_code, "You were removed" in text(page)) == (404, True)
