"""What History opens on, and the calendar of daily courses."""

from datetime import UTC, date, datetime, timedelta

import pytest

from courses import cards, competitions
from friends.groups import membership
from golfengine import Rules
from tests.support import builders as make
from tests.support.builders import signed_in, text, totalling

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return make.guest("Ann")


def finish(player, competition, scores):
    return make.score(cards.start(competition, player), scores)


def played_on(page):
    days = (each for week in page.context["calendar"]["weeks"] for each in week)
    return {day: entry for day, entry in days if entry and entry.played}


def test_bests_are_first_rounds_of_one_length_on_the_terms_most_played(ann):
    for total in (60, 40, 70, 50):
        finish(ann, course := make.course(), totalling(total))
    finish(ann, course, totalling(10))
    finish(ann, make.course(rules=Rules.WRAP), totalling(20))
    finish(ann, make.course(), [0, 0])
    finish(ann, competitions.today(), [4, 4, 4])
    bests = signed_in(ann).get("/history/").context["bests"]
    found = [(each.holes, [card.total for card in each.cards], each.other_terms) for each in bests]
    assert found == [(9, [40, 50, 60], True), (3, [12], False)]


def test_a_round_is_on_the_calendar_on_its_players_own_date(ann, clock):
    clock.move_to(datetime(2027, 1, 20, 22, tzinfo=UTC))
    old = finish(ann, make.course(), [5])
    clock.move_to(datetime(2027, 3, 1, 22, tzinfo=UTC))
    cards.start(make.course(), ann)
    clock.shift(timedelta(days=1))
    finish(ann, make.course(), [5] * 9)
    last, browser = finish(ann, make.course(), [5] * 9), signed_in(ann)
    ann.devices.update(zone="Australia/Sydney")

    def leads_to(query):
        return {day: each.url for day, each in played_on(browser.get(f"/history/{query}")).items()}

    assert leads_to("") == leads_to("?weeks=x") == {date(2027, 3, 3): f"/rounds/{last.pk}/card"}
    earlier = {date(2027, 1, 21): f"/rounds/{old.pk}/card"}
    assert leads_to("?weeks=2") == leads_to(f"?weeks={10**30}") == earlier


def test_a_familys_three_holes_make_rivals_however_many_strangers_play(ann, clock, monkeypatch):
    monkeypatch.setattr("history.rivals._STRANGERS_SEARCHED", 3)
    bob, stranger = make.guest("Bob"), make.guest("Stranger")
    group = membership.create(ann, "Family")
    group.members.create(player=bob, since=group.open_from)
    for anns, bobs in [
        ([9] * 3, [1] * 3),
        *[([4] * 3, [5, 5, 5, *[0] * 6])] * 5,
        ([6] * 3, [1] * 3),
    ]:
        for player, scores in ((ann, anns), (bob, bobs), (stranger, [5] * 9)):
            finish(player, competitions.today(), scores)
        clock.shift(timedelta(days=1))
    browser = signed_in(ann)
    page = browser.get("/history/")
    assert [rival.shown for rival in page.context["rivals"]] == ["Bob", "Stranger"]
    assert "You won 4 of the last 5" in text(page)
    assert "You lead 5–2" in text(browser.get(f"/history/rivals/{bob.pk}"))


def test_the_list_stands_alone_once_it_is_filtered(ann):
    finish(ann, make.course(), [5] * 9)
    browser = signed_in(ann)
    assert "Best nine holes" in text(browser.get("/history/?course=&kind="))
    assert "Best nine holes" not in text(browser.get("/history/?kind=ranked"))


def test_daily_courses_show_your_own_first_scores_and_never_tomorrow(ann, client, clock):
    clock.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC))
    first = competitions.today()
    finish(ann, first, [4, 4, 4])
    clock.shift(timedelta(days=2))
    finish(make.guest("Bob"), competitions.today(), [5] * 9)
    tomorrow = competitions.daily(date(2027, 3, 4))
    page = signed_in(ann).get("/daily/")
    assert {day: each.figure for day, each in played_on(page).items()} == {first.day: 12}
    assert tomorrow.code not in text(page)
    assert played_on(page := client.get("/daily/")) == {}
    assert first.get_absolute_url() in text(page)
