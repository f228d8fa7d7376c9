import re
from datetime import timedelta

import pytest
from django.test import Client

from clubs.events import entries
from courses import cards, competitions
from friends.groups import membership
from tests.support import builders as make
from tests.support.builders import signed_in, text, totalling

pytestmark = pytest.mark.django_db


def test_a_newcomer_sees_one_field_and_play():
    page = text(Client().get("/")).partition("<footer")[0]
    assert (page.count('<input type="text"'), page.count("<button")) == (1, 1)
    assert "Waiting for you" not in page


def test_a_returning_player_sees_their_day_and_what_waits_for_them(clock):
    olive, ann, bob = make.club(), make.guest("Ann"), make.guest("Bob")
    membership.join(membership.create(ann, "The Lees"), bob)
    yesterday = make.score(cards.start(competitions.today(), ann), totalling(50))
    clock.shift(timedelta(days=1))
    for player, total in ((ann, 47), (bob, 41)):
        make.score(cards.start(competitions.today(), player), totalling(total))
    played = make.course(name="Played")
    for player in (ann, bob):
        make.score(cards.start(played, player), totalling(45))
    rematch = make.api(bob).post(f"/courses/{played.code}/rematch").json()["code"]
    member = make.member(olive, "Ann", ann)
    to_enter, begun = make.event(olive, name="Medal"), make.event(olive, name="Begun")
    unfinished = entries.start(member, begun)

    page = signed_in(ann).get("/")

    shown = page.context
    assert (shown["board"].me.position, shown["streak"].days) == (2, 2)
    assert (shown["rounds"], shown["events"]) == ([unfinished], [to_enter])
    assert [course.code for course in shown["rematches"]] == [rematch]
    assert list(shown["reviews"]) == [yesterday]
    friends = signed_in(ann).get("/clubs/")
    assert played in friends.context["courses"]
    assert "You share the lead" in text(friends)
    for words in ("You went round in 47", "<bdi>Bob</bdi> wants a rematch", "Medal"):
        assert words in text(page)
    clock.shift(timedelta(days=4))
    assert not signed_in(ann).get("/").context["reviews"]


@pytest.mark.parametrize(
    ("path", "door"),
    [
        *(("/", "/"), ("/daily/", "/"), ("/learn/", "/learn/"), ("/how-to-play/", "/learn/")),
        *(("/clubs/", "/clubs/"), ("/new", "/clubs/"), ("/groups/new", "/clubs/")),
        *(("/account/", "/account/"), ("/history/", "/account/")),
    ],
)
def test_a_page_shows_four_doors_and_which_it_is_behind(path, door):
    page = text(signed_in(make.guest("Ann")).get(path))
    doors = page.partition('<nav class="doors"')[2].partition("</nav>")[0]
    assert re.findall('href="(.*?)"', doors) == ["/", "/learn/", "/clubs/", "/account/"]
    assert re.findall('href="([^"]*)" aria-current', doors) == [door]
