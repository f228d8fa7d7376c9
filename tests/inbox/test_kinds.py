"""Each kind of message: who gets it, when, and when it is taken back."""

import importlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from clubs.club import notices
from clubs.events import entries, planning, rulings
from clubs.events import messages as event_messages
from clubs.events.terms import Terms
from clubs.knockouts import planning as knockouts
from clubs.members import removal
from common import due
from courses import cards, competitions
from courses.models import Scorecard
from friends.groups import membership
from friends.rematches import asking
from golfsite.hosting.upkeep import clearing
from inbox.models import Alarm, Message
from players import offers
from tests.support import builders as make
from tests.support.builders import totalling
from tests.support.groups import DAY, family
from tests.support.inbox import kinds, mark, messages, texts

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

HOUR = timedelta(hours=1)


@pytest.fixture
def club(clock):
    olive = make.club()
    return olive, make.member(olive, "Ann"), make.member(olive, "Bob")


def next_week(olive):
    opens = timezone.now() + DAY
    return make.event(olive, opens=opens, closes=opens + 7 * DAY)


def go_round(player, total):
    card = make.score(cards.start(competitions.today(), player), totalling(total))
    Scorecard.objects.filter(pk=card.pk).update(moved=timezone.now())
    cards.daily_progress.send(Scorecard, player_id=player.pk)


def nudge(player, group, whom):
    today = {"date": competitions.today().day}
    address = f"{group.get_absolute_url()}nudge/{whom.pk}"
    return make.text(make.signed_in(player).post(address, today, follow=True))


def test_an_event_opens_closes_and_is_won(club, clock):
    olive, ann, bob = club
    event = next_week(olive)
    assert kinds(ann) == []
    clock.shift(DAY)
    assert texts(ann) == ["Heath: Medal is open for you to play."]
    assert messages(ann)[0]["url"] == event.get_absolute_url()
    card = make.enter(ann, event, totalling(44))
    make.enter(olive, event, totalling(50))
    assert (kinds(ann), mark(ann.player), mark(bob.player)) == ([], 0, 1)
    clock.shift(6 * DAY - HOUR)
    assert kinds(bob) == ["event_open"]
    clock.shift(HOUR)
    assert (kinds(ann), kinds(bob)) == ([], ["event_closing", "event_open"])
    clock.shift(DAY)
    assert (texts(ann), texts(olive)) == (["Medal: you won."], ["Medal: Ann won."])
    assert (kinds(ann), kinds(bob), mark(bob.player)) == (["result"], [], 0)
    event.refresh_from_db()
    rulings.disqualify(olive, event, card.pk, "Was told the cards")
    assert texts(ann) == ["Medal: Olive won."]


def test_a_short_event_gives_warning_at_three_quarters_and_again_if_extended(club, clock):
    olive, ann, _ = club
    event = make.event(olive, hours=4)
    clock.shift(2.9 * HOUR)
    assert kinds(ann) == ["event_open"]
    clock.shift(0.2 * HOUR)
    assert kinds(ann) == ["event_closing", "event_open"]
    planning.change(olive, event, replace(Terms.of(event), closes=timezone.now() + 9 * HOUR))
    assert kinds(ann) == ["event_open"]
    clock.shift(7 * HOUR)
    assert kinds(ann) == ["event_closing", "event_open"]


def test_nobody_is_asked_to_play_what_they_cannot(club, clock):
    olive, ann, bob = club
    event = make.event(olive)
    late = make.member(olive, "Late")
    event_messages.nudge(olive, event)
    removal.remove(olive, bob)
    assert (kinds(ann), kinds(bob), kinds(late)) == (["nudge", "event_open"], [], [])
    planning.cancel(olive, event)
    assert mark(ann.player) == 0
    planning.restore(olive, event)
    assert kinds(ann) == ["event_open"]


def test_a_long_stop_leaves_only_what_is_still_true(club, clock):
    olive, ann, _ = club
    now = timezone.now()
    make.enter(ann, make.event(olive), totalling(44))
    for week in range(1, 5):
        opens = now + 7 * week * DAY
        make.event(olive, name=f"Week {week}", opens=opens, closes=opens + 7 * DAY)
    clock.shift(34.5 * DAY)
    assert texts(ann) == ["Heath: Week 4 closes soon, and you have yet to play."]
    assert (ann.player.messages.count(), Alarm.objects.count()) == (1, 0)


def test_an_upgrade_announces_only_what_is_to_come(club, clock):
    olive, ann, _ = club
    make.event(olive, name="Open already", hours=72)
    next_week(olive)
    Message.objects.all().delete()
    Alarm.objects.all().delete()
    importlib.import_module("inbox.migrations.0002_push_and_choices").set_alarms(apps, None)
    assert kinds(ann) == []
    clock.shift(2.5 * DAY)
    assert texts(ann) == [
        "Heath: Open already closes soon, and you have yet to play.",
        "Heath: Medal is open for you to play.",
    ]


def test_an_alarm_that_fails_half_way_rings_again_and_sends_once(club, clock, monkeypatch):
    olive, ann, _ = club
    next_week(olive)
    clock.shift(DAY)
    with monkeypatch.context() as patch:
        patch.setattr("inbox.kinds.announce", lambda *players: 1 / 0)
        due.settle()
    assert not Message.objects.exists()
    assert kinds(ann) == kinds(ann) == ["event_open"]


def test_an_organiser_nudges_those_yet_to_play_once_a_day(club, clock):
    olive, ann, bob = club
    event = make.event(olive, hours=200)
    entries.start(ann, event)
    client, page = make.signed_in(olive.player), event.get_absolute_url()
    assert "Nudge those yet to play" in make.text(client.get(page))
    for _ in range(2):
        client.post(f"{page}nudge")
    assert (kinds(ann), kinds(bob)) == ([], ["nudge", "event_open"])
    assert kinds(olive) == ["event_open"]
    assert "A nudge from" in make.text(make.signed_in(bob.player).get("/"))
    clock.shift(DAY)
    client.post(f"{page}nudge")
    assert [m["read"] for m in messages(bob) if m["kind"] == "nudge"] == [False, True]


def test_a_match_is_drawn_and_decided_with_nobody_looking(club):
    olive, ann, bob = club
    knockout = knockouts.create(olive, make.terms(name="Cup"), [olive, ann, bob], 1)
    first = knockout.events.rounds()[0]
    assert (kinds(olive), texts(ann)[-1]) == ([], "Cup, round 1: you play Bob.")
    make.enter(ann, first, [4] * 9)
    make.enter(bob, first, [6] * 9)
    due.tick()
    assert texts(bob) == ["Cup, round 1: Ann won your match."]
    assert sorted(texts(ann)) == [
        "Cup, round 1: you won your match against Bob.",
        "Cup, round 2: you play Olive.",
        "Heath: Cup, round 2 is open for you to play.",
    ]
    assert sorted(kinds(olive)) == ["event_open", "match"]


def test_a_notice_stays_text_and_goes_when_it_is_taken_down(club):
    olive, ann, _ = club
    notices.post(olive, "<b>Tea</b> at 4\n100%(club)s")
    assert texts(ann) == ["Heath: <b>Tea</b> at 4\n100%(club)s"]
    for page in ("/inbox/", "/"):
        assert "&lt;b&gt;Tea" in make.text(make.signed_in(ann.player).get(page))
    notices.take_down(olive, olive.club.notices.get().pk)
    assert mark(ann.player) == 0


def test_a_rematch_waits_for_the_other_finishers_until_they_start():
    course = make.course()
    ann, bob, cat = (make.card_of(course, name, [5] * 9).player for name in ("Ann", "Bob", "Cat"))
    made = asking.rematch(course, ann, make.ADDRESS)
    asking.rematch(course, cat, make.ADDRESS)
    assert (kinds(ann), kinds(cat), texts(bob)) == ([], ["rematch"], ["Ann wants a rematch"])
    cards.start(made, bob)
    assert mark(bob) == 0


def test_an_applicant_and_a_guests_rounds_are_requests(club):
    olive, ann, _ = club
    olive.club.approval = True
    olive.club.save()
    make.member(olive, "Cat")
    offers.make(ann.player, olive.player)
    assert kinds(olive) == ["request", "request"]
    offers.decline(ann.player)
    assert texts(olive) == ["Cat asks to join Heath."]


def test_a_group_hears_once_when_everyone_has_finished(clock):
    group, ann, bob = family("Ann", "Bob")
    go_round(ann, 44)
    assert kinds(ann) == []
    clock.shift(2 * HOUR)
    go_round(bob, 50)
    assert (texts(ann), texts(bob)) == (
        ["The Lees, 1 October: you won."],
        ["The Lees, 1 October: Ann won."],
    )
    assert [each.messages.get().awaited for each in (ann, bob)] == [False, True]
    clock.shift(HOUR)
    membership.join(group, cat := make.guest("Cat"))
    go_round(cat, 41)
    clock.shift(DAY)
    assert texts(bob) == ["The Lees, 1 October: see the result."]


def test_a_group_hears_at_the_close_and_when_the_week_ends(clock):
    _, ann, bob = family("Ann", "Bob")
    for _ in range(4):
        go_round(ann, 44)
        clock.shift(DAY)
    assert kinds(bob) == ["week_result", *["day_result"] * 4]
    assert texts(bob)[0] == "The Lees, the week of 28 September: Ann won."
    assert (mark(bob), mark(bob, "/")) == (2, 1)


def test_a_group_mate_is_nudged_once_until_they_start_or_the_day_closes(clock):
    group, ann, bob, cat = family("Ann", "Bob", "Cat")
    for player, whom in ((ann, bob), (cat, bob), (ann, cat)):
        assert "Nudged." in nudge(player, group, whom)
    assert texts(bob) == ["A nudge from The Lees: you have yet to play."]
    cards.start(competitions.today(), bob)
    for whom in (bob, make.guest("Stranger")):
        assert "They have started" in nudge(ann, group, whom)
        assert mark(whom) == 0
    clock.shift(DAY)
    assert (kinds(cat), mark(cat)) == ([], 0)


def test_nobody_is_nudged_to_play_a_date_that_is_not_theirs(clock):
    group, ann, bob = family("Ann", "Bob")
    make.signed_in(bob)
    bob.devices.update(zone="America/Vancouver")
    cards.start(competitions.today(), bob)
    clock.shift(14 * HOUR)
    competitions.today()
    assert ("They have started" in nudge(ann, group, bob), kinds(bob)) == (True, [])
    clock.shift(6 * HOUR)
    assert ("Nudged." in nudge(ann, group, bob), kinds(bob)) == (True, ["nudge"])


def test_what_is_muted_arrives_already_read(club):
    olive, ann, _ = club
    group = membership.create(ann.player, "The Lees")
    membership.join(group, olive.player)
    client, the_club = make.signed_in(ann.player), f"club {olive.club.pk}"
    assert f'value="{the_club}" checked' in make.text(client.get("/account/"))
    client.post("/inbox/choices", {"hour": "", "listed": [the_club, "nudge", "club 0"]})
    notices.post(olive, "Tea")
    nudge(olive.player, group, ann.player)
    assert (kinds(ann), mark(ann.player), ann.player.mutes.count()) == (["nudge", "notice"], 0, 2)
    client.post("/inbox/choices", {"hour": "", "listed": the_club, "heard": the_club})
    notices.post(olive, "Cake")
    assert mark(ann.player) == 1


def test_a_reminder_comes_at_their_own_hour_unless_they_have_played(clock):
    client = make.signed_in(ann := make.guest())
    client.cookies["par45-zone"] = "Australia/Sydney"
    assert client.post("/inbox/choices", {"hour": "24"}).status_code == 400
    client.post("/inbox/choices", {"hour": "9"})

    def at(day, hour):
        clock.move_to(datetime(2026, 10, day, hour, tzinfo=UTC))
        due.tick()
        return kinds(ann)

    assert (at(1, 22), at(1, 23), at(1, 23), at(2, 14)) == ([], ["daily"], ["daily"], [])
    cards.start(competitions.daily(datetime(2026, 10, 3, tzinfo=UTC).date()), ann)
    # Their clocks go forward on the 4th. The server is then stopped until the evening of the 9th.
    assert (at(2, 23), at(3, 22), at(9, 8)) == ([], ["daily"], [])


def test_reading_by_the_api_and_clearing_after_ninety_days(club, clock):
    olive, ann, bob = club
    for text in ("One", "Two"):
        notices.post(olive, text)
    api, first = make.api(ann.player), messages(ann)[1]["id"]
    assert api.post("/me/inbox/read", ids=[first, messages(bob)[0]["id"]]).json()["unread"] == 1
    assert mark(bob.player) == 2
    assert make.api(bob.player).generic("POST", "/api/v1/me/inbox/read").json()["unread"] == 0
    for days, left in ((89, 2), (2, 1)):
        clock.shift(days * DAY)
        clearing.clear()
        assert len(messages(ann)) == left


def queries(work):
    with CaptureQueriesContext(connection) as made:
        work()
    return [query["sql"] for query in made]


def test_the_mark_takes_one_query_and_leaves_out_what_the_page_tells(club):
    olive, ann, _ = club
    event = make.event(olive)
    notices.post(olive, "Tea")
    assert [mark(ann.player, at) for at in ("/about", event.get_absolute_url(), "/inbox/")] == [
        2,
        1,
        0,
    ]
    client = make.signed_in(ann.player)
    assert sum("inbox_message" in sql for sql in queries(lambda: client.get("/about"))) == 1


def test_an_opening_takes_the_same_queries_for_any_number_of_members(club):
    counts = []
    for more in (0, 0, 120):
        for number in range(more):
            club[0].club.members.create(player=make.guest(), name_key=number, joined=club[0].joined)
        counts.append(len(queries(lambda: make.event(club[0]))))
    assert (counts[1], Message.objects.count()) == (counts[2], 129)


def test_a_normal_week_is_quiet(club, clock):
    """docs/messages.md gives these figures."""
    olive, member, _ = club
    clock.move_to(datetime(2026, 10, 5, 12, tzinfo=UTC))
    group, *five = family("Mum", "Dad", "Gran", "Tom", "Sue")
    event = make.event(olive, hours=7 * 24 - 1)
    notices.post(olive, "Tea")
    people, got = (five[0], five[1], member.player, olive.player), set()
    for day in range(8):
        due.tick()
        if day in (1, 4):
            nudge(five[0], group, five[1])
        got |= set(Message.objects.values_list("player", "pk"))
        if day == 2:
            make.enter(member, event, totalling(44))
        for player in five if day < 7 else ():
            go_round(player, 50)
        clock.shift(DAY)
    assert [sum(player == each.pk for player, _ in got) for each in people] == [8, 10, 3, 3]
