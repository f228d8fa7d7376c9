from dataclasses import replace
from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.test import Client
from django.utils import timezone

from clubs.events import entries, planning, rulings
from clubs.events.terms import Terms
from clubs.models import Event
from common.errors import Conflict, Forbidden
from courses import competitions
from golfengine import Position, Rules, best_score
from tests.support import builders as make
from tests.support.builders import csv_table, signed_in, summary, text, totalling
from tests.support.forms import Browser

pytestmark = pytest.mark.django_db

HOUR = timedelta(hours=1)


@pytest.fixture
def olive(clock):
    return make.club()


def submit(olive, path=None, **fields):
    form = {"name": "Medal", "opens": "2026-10-01T13:00", "closes": "2026-10-01T21:00", **fields}
    return signed_in(olive.player).post(path or f"/clubs/{olive.club.code}/new", form)


def test_an_event_needs_only_a_name_and_a_window_in_the_clubs_zone(olive):
    submit(olive)
    terms = make.api(olive.player).get(f"/events/{Event.objects.get().code}").json()
    expected = {
        "deals": None,
        "rules": "queens",
        "undo": "fair",
        "hints": False,
        "format": "stroke",
    }
    assert expected.items() <= terms.items()
    assert datetime.fromisoformat(terms["closes"]) == datetime(2026, 10, 1, 20, tzinfo=UTC)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"opens": "2026-10-02T10:00"}, "must close after it opens"),
        ({"opens": "2026-09-01T10:00", "closes": "2026-09-02T10:00"}, "already passed"),
        ({"closes": "2026-10-25T01:30"}, "The clocks change then"),
        ({"closes": "9999-12-31T23:59"}, "Check the year"),
        ({"opens": "0001-01-01T00:00"}, "Check the year"),
        ({"closes": "2062-10-01T21:00"}, "over a year after"),
        ({"deals": "1-9"}, "choose an open course"),
        ({"course": "open", "deals": "1-8"}, "reads as 8"),
        ({"course": "open", "deals": "http://x/c/nothing"}, "No course on this server"),
        ({"course": "open", "deals": "http://x/c/daily-2026-10-01"}, "sealed until it closes"),
    ],
)
def test_a_bad_event_form_names_the_cause_and_keeps_the_rest(olive, fields, cause):
    page = text(submit(olive, name="Autumn Cup", **fields))
    assert cause in page
    assert 'value="Autumn Cup"' in page
    assert not Event.objects.exists()


def test_an_open_course_can_be_chosen_by_its_link_and_is_labelled(olive):
    url = submit(olive, course="open", deals=f"http://x{make.course().get_absolute_url()}?x").url
    assert Event.objects.get().competition.course.deals == tuple(range(1, 10))
    assert "Open course: on trust" in text(signed_in(olive.player).get(url))


def test_a_sealed_course_can_be_built_to_order(olive):
    page = signed_in(olive.player).get(submit(olive, clearable="on", difficulty="easy").url)
    course = Event.objects.get().competition.course
    assert "Every hole can be cleared" in text(page)
    assert "Rating" not in text(page)
    assert min(course.deals) > 10**10
    assert all(best_score(Position.deal(deal, "queens")) <= 0 for deal in course.deals)


def test_one_attempt_inside_the_window(olive, clock):
    script, idle = make.api(olive.player), make.api(make.member(olive, "Idle").player)
    event = make.event(olive, opens=timezone.now() + HOUR)
    rounds = f"/events/{event.code}/rounds"
    assert (script.post(rounds).status_code, script.post(rounds).json()["code"]) == (
        409,
        "not_open",
    )
    clock.shift(HOUR)
    assert script.post(rounds).json() == script.post(rounds).json()
    make.play(event.competition.cards.get())
    assert (script.post(rounds).status_code, script.post(rounds).json()["code"]) == (
        409,
        "one_attempt",
    )
    clock.shift(HOUR)
    assert (idle.post(rounds).status_code, idle.post(rounds).json()["code"]) == (409, "closed")


def test_a_latecomer_needs_approval_unless_it_is_club_night(olive):
    early = make.member(olive, "Early")
    event = make.event(olive, opens=timezone.now() - HOUR)
    club_night = make.event(olive, walk_ins=True)
    late, later = make.member(olive, "Late"), make.member(olive, "Later")
    assert entries.start(early, event).ranked
    assert entries.start(late, club_night).ranked
    signed_in(olive.player).post(f"{event.get_absolute_url()}admit/{late.pk}")
    assert entries.start(late, event).ranked
    with pytest.raises(Forbidden, match="joined after"):
        entries.start(later, event)
    make.api(olive.player).post(f"/events/{event.code}/admissions", player=later.player_id)
    assert entries.start(later, event).ranked


def test_terms_lock_at_the_first_start_and_only_the_close_moves(olive, clock):
    event = make.event(olive)
    planning.change(olive, event, replace(Terms.of(event), rules=Rules.WRAP))
    entries.start(olive, event)
    terms = Terms.of(event)
    assert terms.rules == "wrap"
    for change in (
        {"rules": Rules.STRICT},
        {"hints": True},
        {"double": True},
        {"sealed": False},
        {"opens": terms.opens + HOUR},
    ):
        with pytest.raises(Conflict):
            planning.change(olive, event, replace(terms, **change))
    deals = event.competition.course.deals
    submit(olive, f"{event.get_absolute_url()}edit", rules="strict")
    event = Event.objects.get()
    assert Terms.of(event) == replace(terms, closes=datetime(2026, 10, 1, 20, tzinfo=UTC))
    assert event.competition.course.deals == deals
    clock.shift(9 * HOUR)
    with pytest.raises(Conflict, match="has closed"):
        planning.change(olive, event, replace(terms, closes=timezone.now() + HOUR))


def test_unsealing_before_play_never_shows_the_old_numbers(olive):
    event = make.event(olive)
    sealed = event.competition.course.deals
    planning.change(olive, event, replace(Terms.of(event), sealed=False))
    assert set(Event.objects.get().competition.course.deals).isdisjoint(sealed)


def test_a_copy_has_the_same_terms_a_week_on_and_new_numbers(olive):
    event = make.event(olive, rules=Rules.WRAP, hints=True)
    path = f"{event.get_absolute_url()}copy"
    assert 'value="2026-10-08T13:00"' in text(signed_in(olive.player).get(path))
    submit(
        olive, path, rules="wrap", hints="on", opens="2026-10-08T13:00", closes="2026-10-08T15:00"
    )
    copy = Event.objects.latest("id").competition
    assert (copy.course.rules, copy.hints, copy.sealed) == ("wrap", True, True)
    assert set(copy.course.deals).isdisjoint(event.competition.course.deals)


def test_a_cancelled_event_has_no_result(olive, clock):
    ann, bob = make.member(olive, "Ann"), make.member(olive, "Bob")
    event = make.event(olive)
    make.enter(ann, event, totalling(40))
    make.enter(bob, event, [5])
    planning.cancel(olive, event)
    with pytest.raises(Conflict, match="cancelled"):
        entries.start(olive, event)
    clock.shift(3 * HOUR)
    board = make.api(olive.player).get(f"/events/{event.code}/leaderboard").json()
    assert summary(board) == [("F", "Ann"), ("WD", "Bob")]


def test_the_close_settles_every_kind_of_card(olive, clock):
    names = ["Unconfirmed", "Late", "Quit", "Cheat"]
    unconfirmed, late, quitter, cheat = (make.member(olive, name) for name in names)
    event = make.event(olive)
    make.play(entries.start(unconfirmed, event), confirm_last=False)
    make.play(entries.start(late, event), holes=8)
    make.enter(quitter, event, [5])
    entries.withdraw(quitter, event)
    rulings.disqualify(olive, event, make.enter(cheat, event, [0] * 9).pk, "Was told the cards")
    script = make.api(olive.player)
    assert (
        script.get(f"/events/{event.code}/leaderboard").json()["yet_to_play"][0]["name"] == "Olive"
    )
    clock.shift(2 * HOUR)
    board = script.get(f"/events/{event.code}/leaderboard").json()
    assert summary(board) == [
        ("1", "Unconfirmed"),
        ("NR", "Late"),
        ("WD", "Quit"),
        ("DQ", "Cheat"),
        ("NS", "Olive"),
    ]
    assert [entry.get("note") for entry in board["others"]] == [
        "Time ran out on hole 9",
        None,
        "Was told the cards",
        None,
    ]
    assert board == script.get(f"/events/{event.code}/leaderboard").json()
    rows = csv_table(signed_in(olive.player).get(f"{event.get_absolute_url()}results.csv"))
    assert [(row["Status"], row["Hole 9"], row["Total"]) for row in rows][-1] == ("NS", "", "")


def test_a_ruling_needs_a_reason_is_logged_and_can_be_reversed(olive, clock):
    ann = make.member(olive, "Ann")
    event, client = make.event(olive), signed_in(olive.player)
    card = make.enter(ann, event, totalling(40))
    make.enter(olive, event, totalling(50))
    clock.shift(3 * HOUR)
    assert (
        client.post(f"{event.get_absolute_url()}disqualify/{card.pk}", {"reason": " "}).status_code
        == 200
    )
    client.post(f"{event.get_absolute_url()}disqualify/{card.pk}", {"reason": "Two phones"})
    assert summary(make.event_board(event)) == [("1", "Olive"), ("DQ", "Ann")]
    client.post(f"{event.get_absolute_url()}reinstate/{card.pk}", {"reason": "A mix-up"})
    assert summary(make.event_board(event)) == [("1", "Ann"), ("2", "Olive")]
    log = text(signed_in(ann.player).get(f"/clubs/{olive.club.code}/log"))
    assert "Two phones" in log
    assert "A mix-up" in log


def test_the_countback_is_the_same_in_every_export(olive):
    field = {"A": [5] * 9, "=B": [8, 4, 3, 5, 5, 5, 6, 5, 4], "Ç": [9, 5, 5, 4, 4, 4, 4, 5, 5]}
    event, client = make.event(olive, walk_ins=True), signed_in(olive.player)
    for name, scores in field.items():
        make.enter(make.member(olive, name), event, scores)
    rows = csv_table(client.get(f"{event.get_absolute_url()}results.csv"))
    assert [(row["Position"], row["Name"], row["Countback"]) for row in rows] == [
        ("1", "Ç", "last six"),
        ("2", "'=B", "last hole"),
        ("3", "A", ""),
    ]
    assert client.get(event.get_absolute_url()).context["chat_text"].splitlines()[2:] == [
        "1. \u2068Ç\u2069 45 (E), ahead on the last six",
        "2. \u2068=B\u2069 45 (E), ahead on the last hole",
        "3. \u2068A\u2069 45 (E)",
    ]


def test_after_the_close_the_numbers_replays_and_course_open_up(olive, clock):
    ann = make.member(olive, "Ann")
    event, client = make.event(olive), signed_in(olive.player)
    replay = f"/rounds/{make.play(entries.start(ann, event)).pk}/holes/1"
    assert client.get(replay).status_code == 404
    assert client.post(f"{event.get_absolute_url()}course").status_code == 409
    clock.shift(3 * HOUR)
    deals = event.competition.course.deals
    assert client.get(replay).context["config"]["deal"] == str(deals[0])
    assert str(deals[8]) in text(client.get(event.get_absolute_url()))
    url = client.post(f"{event.get_absolute_url()}course").url
    assert competitions.find(url.removeprefix("/c/")).course.deals == deals
    assert signed_in(ann.player).post(f"{event.get_absolute_url()}course").url == url


def test_the_calendar_feed_follows_changes_and_keeps_names_as_text(olive):
    event = make.event(olive, name="Cup; final, \\ round")
    planning.cancel(olive, event)
    (item,) = icalendar.Calendar.from_ical(
        Client().get(f"/calendar/{olive.calendar}.ics").content
    ).events
    assert (item["summary"], item["status"]) == ("Cup; final, \\ round", "CANCELLED")
    assert item.start == event.competition.opens.replace(microsecond=0)


def test_a_window_cannot_be_extended_across_its_own_close(olive, clock):
    event = make.event(olive)
    terms = Terms.of(event)
    clock.move_to(terms.closes - timedelta(milliseconds=900))
    with pytest.raises(Conflict):
        planning.change(olive, event, replace(terms, closes=terms.closes + HOUR))


def test_extending_an_open_event_keeps_what_the_designer_promised(olive):
    event = make.event(olive, sealed=False, clearable=True, rules=Rules.WRAP)
    terms = Terms.of(event)
    planning.change(olive, event, replace(terms, closes=terms.closes + HOUR))
    assert Event.objects.get().clearable


def test_a_clubs_zone_does_not_bring_tomorrows_daily_course_forward(clock):
    with timezone.override("Pacific/Kiritimati"):
        assert competitions.today().code == "daily-2026-10-01"


def test_pressing_create_again_makes_no_twin(olive):
    browser, page = Browser(olive.player), f"/clubs/{olive.club.code}/new"
    window = {"opens": "2026-10-01T13:00", "closes": "2026-10-01T21:00"}
    first, second = (browser.post(page, browser.fill(page, **window)) for _ in range(2))
    assert first["Location"] == second["Location"]
    assert Event.objects.count() == 1


def test_a_cancelled_event_goes_back_on_only_if_nobody_saw_its_cards(olive):
    unseen, seen = make.event(olive), make.event(olive)
    entries.start(olive, seen)
    for event in (unseen, seen):
        planning.cancel(olive, event)
        signed_in(olive.player).post(f"{event.get_absolute_url()}cancel", {"restore": "1"})
    assert [event.competition.live for event in Event.objects.order_by("id")] == [True, False]
