"""A group spread round the world: whose day it is, when it closes, and who hears."""

from datetime import date, datetime, timedelta

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common import due
from courses import cards, competitions
from courses.models import Scorecard
from friends.groups import closing, membership, news, signals
from play.protocol import Action
from play.seat import Seat
from tests.support import builders as make
from tests.support.builders import signed_in, summary, text
from tests.support.groups import DAY, day, family, go_three, place, table, week

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "quick_dailies")]

ZONES = "Australia/Sydney", "Europe/London", "America/Vancouver"


def phone(player, zone):
    browser = signed_in(player)
    browser.cookies["par45-zone"] = zone
    browser.get("/account/")
    return browser


def tap_play(browser, group, scores):
    """On the group's page. Returns the date that it played."""
    course = browser.get(group.get_absolute_url()).context["competition"]
    browser.post(course.get_absolute_url(), {"ranked": "1"})
    return make.score(Scorecard.objects.latest("pk"), scores).competition.day.isoformat()


@pytest.fixture
def at(clock):
    return lambda moment: clock.move_to(datetime.fromisoformat(f"{moment}Z"))


@pytest.fixture
def heard():
    said = []

    def note(days=(), groups=(), monday=None, **rest):
        said.extend(f"day {day.terms.date}" for day in days)
        said.extend(f"week {monday}" for _ in groups)

    signals.days_decided.connect(note), signals.week_ended.connect(note)
    yield said
    signals.days_decided.disconnect(note), signals.week_ended.disconnect(note)


def test_sydney_london_and_vancouver_over_a_sunday_that_ends_a_month_and_summer_time(at, heard):
    at("2027-10-29T12:00")
    group, *players = family("Syd", "Lon", "Van", holes=3)
    syd, lon, van = map(phone, players, ZONES)
    sunday, viewer = "?date=2027-10-31", players[0]

    at("2027-10-30T21:00")
    assert tap_play(syd, group, [3, 3, 3]) == "2027-10-31"
    assert tap_play(van, group, [9, 9, 9]) == "2027-10-30"
    # London's clocks went back this morning, so this is still Sunday there.
    at("2027-10-31T23:30")
    assert tap_play(syd, group, [4, 4, 4]) == "2027-11-01"
    assert tap_play(lon, group, [5, 5, 5]) == "2027-10-31"
    at("2027-11-01T06:55")
    assert tap_play(van, group, [1]) == "2027-10-31"

    at("2027-11-01T10:59")
    late = Scorecard.objects.latest("pk")
    assert f'<a href="/rounds/{late.pk}">Continue' in text(van.get(group.get_absolute_url()))
    make.score(late, [1, 1, 1])
    board = day(group, viewer, sunday)
    assert (board["closed"], board["closes"]) == (False, "2027-11-01T11:00:00+00:00")
    assert "Week of" not in text(syd.get(f"/groups/{group.code}/winners"))
    assert heard == ["day 2027-10-30"]

    at("2027-11-01T11:00")
    board = day(group, viewer, sunday)
    assert (board["closed"], summary(board)) == (True, [("1", "Van"), ("2", "Syd"), ("3", "Lon")])
    assert heard == ["day 2027-10-30", "day 2027-10-31", "week 2027-10-25"]
    october = [(1, "Van", 4, 2), (2, "Syd", 2, 1), (3, "Lon", 1, 1)]
    assert week(group, viewer, sunday) == table(group, viewer, "?month=2027-10") == october
    assert week(group, viewer)[0] == table(group, viewer)[0] == (1, "Syd", 1, 1)
    periods = lon.get(f"/groups/{group.code}/winners").context["periods"]
    assert [(each.first.day, each.winners[0].label) for each in periods] == [
        (1, "Van"),
        (25, "Van"),
    ]
    assert "Week of 25 October" in text(lon.get(group.get_absolute_url()))


@pytest.mark.parametrize(
    ("zone", "date", "closes"),
    [
        ("Europe/London", "2026-10-23", "2026-10-24T03:00"),
        ("Europe/London", "2026-10-24", "2026-10-25T04:00"),
        ("Australia/Sydney", "2026-10-03", "2026-10-03T17:00"),
        ("Pacific/Honolulu", "2026-10-24", "2026-10-25T12:00"),
    ],
)
def test_a_day_closes_at_four_in_the_morning_or_with_the_course(at, zone, date, closes):
    group, ann = family("Ann")
    phone(ann, zone)
    at(f"{date}T12:00")
    assert day(group, ann)["closes"] == f"{closes}:00+00:00"
    at(closes)
    assert day(group, ann, f"?date={date}")["closed"]


@pytest.mark.parametrize("played", [False, True])
def test_a_closed_day_stays_so_whoever_plays_on_or_joins_from_further_west(at, played):
    group, ann, bob = family("Ann", "Bob", holes=3)
    daily = competitions.today()
    if played:
        go_three(ann, 20), make.score(cards.start(daily, bob), [1, 1])
    at("2026-10-02T04:00")
    before = day(group, ann, "?date=2026-10-01")
    phone(van := make.guest("Van"), "America/Vancouver")
    membership.join(group, van, daily.day)
    for player in (bob, van):
        make.score(cards.start(daily, player), [1] * 9)
    for moment in ("2026-10-02T05:00", "2026-10-03T05:00"):
        at(moment)
        after = day(group, ann, "?date=2026-10-01")
        assert (after["rows"], after["others"]) == (before["rows"], before["others"])
    assert summary(before) == ([("1", "Ann"), ("NR", "Bob")] if played else [])


@pytest.mark.django_db(transaction=True)
def test_a_move_just_after_the_close_does_not_count_though_nothing_has_settled(at):
    group, ann = family("Ann", holes=3)
    card = make.play(cards.start(competitions.today(), ann), 2)
    at("2026-10-02T03:59:50")
    due.settle()
    seat = Seat(card, ann.pk)
    at("2026-10-02T04:00:01")
    async_to_sync(seat.apply)(Action(len(card.log) + 1, "finish"))
    assert summary(day(group, ann, "?date=2026-10-01")) == [("NR", "Ann")]
    assert len(ann.cards.get().scores) == 3


def test_a_table_that_has_ended_keeps_its_rows_whoever_comes_or_goes(clock):
    group, ann, bob, cat = family("Ann", "Bob", "Cat", holes=3)
    go_three(ann, 10), clock.shift(DAY)
    membership.leave(place(group, cat))
    go_three(ann, 10), clock.shift(31 * DAY)
    rows = [(1, "Ann", 2, 2), (2, "Bob", 0, 0)]
    assert table(group, ann, "?month=2026-10") == rows
    membership.leave(place(group, bob)), membership.join(group, cat)
    assert table(group, ann, "?month=2026-10") == week(group, ann, "?date=2026-10-01") == rows


def test_a_third_hole_left_unconfirmed_counts_at_the_groups_close(at):
    group, ann = family("Ann", holes=3)
    make.play(cards.start(competitions.today(), ann), 3, confirm_last=False)
    at("2026-10-02T04:00")
    assert table(group, ann) == [(1, "Ann", 1, 1)]


def test_a_day_is_told_once_when_everyone_has_finished(clock, heard):
    _group, ann, bob = family("Ann", "Bob", holes=3)
    go_three(ann, 10)
    assert heard == []
    go_three(bob, 10), closing.follow_player(bob.pk)
    assert heard == ["day 2026-10-01"]
    clock.shift(DAY)
    due.settle()
    assert heard == ["day 2026-10-01"]


def test_days_stored_long_after_their_close_are_no_news(clock, heard):
    group, ann, _bob = family("Ann", "Bob", holes=3)
    go_three(ann, 10)
    clock.shift(20 * DAY)
    assert (table(group, ann)[0], heard) == ((1, "Ann", 1, 1), [])


def test_a_week_counts_each_members_best_five_days(at, clock):
    at("2026-10-05T12:00")
    group, ann, bob = family("Ann", "Bob", holes=3)
    for anns, bobs in zip((9, 9, 9, 9, 1, 1, 1), (1, 1, 1, 1, 9, None, None), strict=True):
        go_three(ann, anns), bobs and go_three(bob, bobs)
        clock.shift(DAY)
    assert week(group, ann, "?date=2026-10-11") == [(1, "Bob", 9, 5), (2, "Ann", 6, 7)]
    assert make.api(ann).get(f"/groups/{group.code}/week").json()["monday"] == "2026-10-12"


def test_past_winners_go_back_page_by_page_with_none_lost_or_twice(clock):
    group, ann = family("Ann", holes=3)
    for weeks in (1, 11, 1, 1, 40, 6):
        go_three(ann, 10)
        clock.shift(timedelta(weeks=weeks))
    browser, seen, query = signed_in(ann), [], ""
    while query is not None:
        page = browser.get(f"/groups/{group.code}/winners{query}").context
        seen += [(period.is_week, period.first) for period in page["periods"]]
        query = page["earlier"] and f"?date={page['earlier']}"
    played = [date(2026, 10, 1) + timedelta(weeks=weeks) for weeks in (0, 1, 12, 13, 14, 54)]
    months = {(False, each.replace(day=1)) for each in played}
    assert sorted(seen) == sorted(months | {(True, each - 3 * DAY) for each in played})


def test_twenty_groups_are_read_in_as_many_queries_as_one(clock, settings):
    settings.RATE_LIMITS, counts = False, []
    for groups in (1, 20):
        ann = make.guest()
        for number in range(groups):
            membership.create(ann, f"Group {number}", 3, strokes=True)
        go_three(ann, 10), clock.shift(DAY), go_three(ann, 12)
        with CaptureQueriesContext(connection) as queries:
            found = news.of_player(ann, competitions.current_day())
        totals = [(n.yesterday.me.cells["total"], n.today.me.cells["total"]) for n in found]
        assert totals == [(10, 12)] * groups
        counts.append(len(queries))
    assert counts[0] == counts[1]
