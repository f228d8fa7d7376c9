"""Today for a group's member: before playing, at the finish, and the next morning."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses import cards, competitions
from courses.models import Scorecard
from friends.groups import membership
from friends.groups.models import Group
from home.groups import last_holes
from tests.support import builders as make
from tests.support.builders import signed_in, text

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


def family(*players, holes=3):
    group = membership.create(players[0], "The Lees", holes=holes)
    for player in players[1:]:
        membership.join(group, player)
    return group


def play(player, scores):
    card = make.score(cards.start(competitions.today(), player), scores)
    Scorecard.objects.filter(pk=card.pk).update(moved=timezone.now())
    return card


def words(response):
    return " ".join(re.sub("<[^>]+>", " ", text(response).partition("<main")[2]).split())


def test_before_playing_it_says_who_has_played_and_who_won_yesterday(clock):
    ann, bob, cy = map(make.guest, ("Ann", "Bob", "Cy"))
    family(ann, bob, cy)
    play(ann, [5, 5, 5]), play(cy, [1, 2, 3])
    clock.shift(DAY)
    play(bob, [4, 4, 4])
    page = signed_in(ann).get("/")
    assert "Played today Bob Won yesterday Cy 6 You were 2nd, with 15." in words(page)
    assert text(page).count("button primary") == 1
    assert "Waiting for you" not in words(page)


def test_the_finish_shows_the_table_of_the_day_that_was_played_even_past_midnight(clock):
    ann, bob, cy = map(make.guest, ("Ann", "Bob", "Cy"))
    family(ann, bob, cy)
    play(bob, [4, 4, 4])
    card = play(ann, [5, 5, 5])
    clock.shift(timedelta(hours=13))
    Scorecard.objects.filter(pk=card.pk).update(moved=timezone.now())
    finish = signed_in(ann).get("/", {"after": card.pk})
    for said in ("You went round in 15", "2nd of 2", "Play on", "This week Bob 2 Ann 1"):
        assert said in words(finish)
    assert re.search("Yet to play.* Cy", words(finish))

    others = signed_in(bob).get("/", {"after": card.pk}), signed_in(ann).get("/?after=²")
    clock.shift(timedelta(hours=2))
    for page in (*others, signed_in(ann).get("/", {"after": card.pk})):
        assert "Today’s course" in words(page)


def test_the_table_leads_to_today_after_the_holes_that_the_players_groups_play():
    ann = make.guest("Ann")
    card = play(ann, [5])
    assert last_holes(card) == []
    family(ann, holes=9)
    assert last_holes(card) == [9]
    family(ann)
    assert last_holes(card) == [3, 9]
    assert last_holes(cards.start(make.course(), ann)) == []


def test_a_day_that_has_begun_keeps_its_last_hole_when_the_group_changes_its_own():
    ann = make.guest("Ann")
    family(ann)
    card = play(ann, [5])
    Group.objects.update(holes=9)
    assert last_holes(card) == [3]


@pytest.mark.parametrize("scores", [[], [5, 5, 5]])
def test_today_takes_as_many_queries_with_twenty_groups_as_with_one(clock, scores):
    players = {groups: (make.guest("Ann"), make.guest("Bob")) for groups in (1, 20)}
    for groups, pair in players.items():
        for number in range(groups):
            # Each may start only ten in an hour.
            family(pair[number % 2], pair[1 - number % 2])
        play(pair[0], [5, 5, 5]), play(pair[1], [6, 6, 6])
    clock.shift(DAY)
    counts = set()
    for groups, (ann, bob) in players.items():
        play(ann, scores), play(bob, [4, 4, 4])
        browser = signed_in(ann)
        browser.get("/")
        with CaptureQueriesContext(connection) as queries:
            assert text(browser.get("/")).count('class="panel group"') == groups
        counts.add(len(queries))
    assert len(counts) == 1


def test_a_groups_link_has_a_picture_in_a_chat_and_says_what_it_is():
    page = text(Client().get(family(make.guest("Ann")).invite_path))
    preview = dict(re.findall('property="og:(.*?)" content="(.*?)"', page))
    assert preview["title"] == "The Lees"
    assert "Golf solitaire" in preview["description"]
    assert re.fullmatch(r"http://.+\.png", preview["image"])


def test_a_card_that_was_taken_off_the_board_still_has_its_total():
    card = play(make.guest("Ann"), [5] * 9)
    competitions.remove_entry(card.competition, card.pk)
    assert "You went round in 45" in words(signed_in(card.player).get("/"))
