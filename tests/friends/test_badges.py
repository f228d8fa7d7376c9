"""Outside clubs, a person has the same colour and mark on every page that names them."""

from datetime import timedelta

import pytest

from common.people import badge
from courses import cards, competitions
from friends.groups import membership, places
from friends.rematches import asking
from tests.support import builders as make

pytestmark = pytest.mark.django_db


def test_wherever_a_friend_is_named(clock, quick_dailies):
    ann, bob = make.guest("Ann"), make.guest("Bob")
    group = membership.create(ann, "Family")
    place = group.members.create(player=bob, since=group.open_from)
    course = make.course(creator=ann)
    for competition in (competitions.today(), course):
        mine = make.play(cards.start(competition, ann))
        theirs = make.play(cards.start(competition, bob))
    asking.rematch(course, bob, "test")
    clock.shift(timedelta(days=5))
    home, browser = group.get_absolute_url(), make.signed_in(ann)
    paths = ["/inbox/", "/", "/clubs/", "/history/", "/history/rivals", f"/history/rivals/{bob.pk}"]
    paths += [home + end for end in ("", "table", "winners", "members", f"members/{place.pk}/link")]
    paths += [f"/c/{course.code}", f"/c/{course.code}/manage", f"/rounds/{theirs.pk}/card"]
    paths += [f"/rounds/{card.pk}/holes/1" for card in (mine, theirs)]
    pages = {path: make.text(browser.get(path)) for path in paths}
    naming = [path for path, page in pages.items() if "Bob" in page]
    assert len(naming) >= len(paths) - 1
    assert [path for path in naming if badge(bob.pk) not in pages[path]] == []


def test_a_day_that_closed_before_two_places_became_one_shows_one_badge(clock, quick_dailies):
    ann, bob, robert = (make.guest(name) for name in ("Ann", "Bob", "Robert"))
    group, daily = membership.create(ann, "Family"), competitions.today()
    kept, gone = (group.members.create(player=it, since=group.open_from) for it in (bob, robert))
    card = make.play(cards.start(daily, robert))
    clock.shift(timedelta(days=5))
    places.merge(group.members.get(player=ann), kept, gone)

    browser, home = make.signed_in(ann), group.get_absolute_url()
    for path in (f"{home}?date={daily.day}", f"{home}winners", f"/rounds/{card.pk}/card"):
        page = make.text(browser.get(path))
        assert badge(bob.pk) in page, path
        assert badge(robert.pk) not in page, path
    assert browser.get(f"/c/{daily.code}").context["live"]["people"] == {robert.pk: bob.pk}
