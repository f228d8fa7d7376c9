"""A group's day is stored at its close, and nothing that happens to a person moves it."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from common import due
from courses import cards, competitions
from friends.groups import closing, membership, places
from friends.groups.models import DayEntry, Group
from friends.rooms import attendance
from identity import changes
from moderation import actions
from players.models import Player
from tests.support import builders as make
from tests.support import phones
from tests.support.builders import signed_in, summary, text
from tests.support.groups import DAY, day, family, go_round, place, table

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock", "quick_dailies")]

FIRST, OCTOBER = "?date=2026-10-01", "?month=2026-10"


def new_phone(group, maker, player, phone):
    phones.new_phone(place(group, maker), place(group, player), phone)


def operator(kind, player):
    actions.act(make.account("Operator"), kind, player)


def outsider():
    """An account that has also played the first day, and better."""
    return Player.objects.get(name="Outsider")


CHANGES = {
    "leaving": lambda group, ann, bob, cat: membership.leave(place(group, bob)),
    "removal": lambda group, ann, bob, cat: membership.remove(place(group, ann), place(group, bob)),
    "renaming": lambda group, ann, bob, cat: changes.rename(bob, "Ann"),
    "hiding": lambda group, ann, bob, cat: operator(actions.Kind.HIDE, bob),
    "suspension": lambda group, ann, bob, cat: operator(actions.Kind.SUSPEND, bob),
    "deletion": lambda group, ann, bob, cat: changes.delete(bob),
    "a merge within": lambda group, ann, bob, cat: changes.merge(bob, cat),
    "a merge with an outsider": lambda group, ann, bob, cat: changes.merge(bob, outsider()),
    "a late joiner": lambda group, ann, bob, cat: membership.join(group, outsider()),
    "a new phone": lambda group, ann, bob, cat: new_phone(group, ann, bob, outsider()),
    "two members made one": lambda group, ann, bob, cat: places.merge(
        *(place(group, each) for each in (ann, cat, bob))
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_nothing_moves_a_closed_day_or_month_though_nobody_has_read_it(clock, change):
    group, ann, bob, cat = family("Ann", "Bob", "Cat")
    go_round(ann, 50), go_round(bob, 40), go_round(make.account("Outsider"), 30)
    clock.shift(DAY)
    go_round(ann, 50), go_round(cat, 40)
    clock.shift(DAY)
    go_round(ann, 50)
    clock.shift(29 * DAY)
    CHANGES[change](group, ann, bob, cat)
    assert [(row["position"], row["total"]) for row in day(group, ann, FIRST)["rows"]] == [
        (1, 40),
        (2, 50),
    ]
    assert [(row[0], *row[2:]) for row in table(group, ann, OCTOBER)] == [
        (1, 3, 3),
        (2, 2, 1),
        (2, 2, 1),
    ]


def test_a_leader_who_deletes_her_account_before_the_close_keeps_her_place(clock):
    group, *players = family("Ann", "Bob", "Cat", "Dee", "Eve")
    for player, total in zip(players, (72, 106, 115, 153), strict=False):
        go_round(player, total)
    make.score(cards.start(competitions.today(), players[4]), [1])
    changes.delete(players[0]), changes.delete(players[4])
    for _ in ("open", "closed"):
        assert table(group, players[1]) == [
            (1, "Former player", 4, 1),
            (2, "Bob", 3, 1),
            (3, "Cat", 2, 1),
            (4, "Dee", 1, 1),
        ]
        assert summary(day(group, players[1], FIRST))[::3] == [("1", "Former player"), ("4", "Dee")]
        clock.shift(DAY)


def test_level_totals_share_a_position_whatever_their_last_holes(clock):
    group, ann, bob = family("Ann", "Bob")
    for player, scores in ((ann, [33, *[35] * 8]), (bob, [*[35] * 8, 33])):
        assert make.score(cards.start(competitions.today(), player), scores).total == 313
    for _ in ("open", "closed"):
        assert sorted(summary(day(group, ann, FIRST))) == [("T1", "Ann"), ("T1", "Bob")]
        clock.shift(DAY)


def test_home_shows_a_shared_first_as_shared():
    _group, ann, bob = family("Ann", "Bob")
    go_round(ann, 40), go_round(bob, 40)
    page = text(signed_in(ann).get("/"))
    assert "T1 <small>of 2</small>" in page
    assert "<strong>T1" in text(signed_in(ann).get("/clubs/"))


def test_a_round_held_for_a_new_phone_goes_when_the_member_leaves():
    group, ann, gran = family("Ann", "Gran")
    go_round(gran, 40)
    new_phone(group, ann, gran, phone := make.guest("Gran"))
    membership.join(group, gran)
    assert [row[2] for row in table(group, ann)] == [1, 0, 0]
    membership.leave(place(group, phone)), membership.leave(place(group, gran))
    assert table(group, ann) == [(1, "Ann", 0, 0)]


def test_storing_is_done_in_batches_and_can_be_repeated(clock, monkeypatch):
    monkeypatch.setattr(closing, "_GROUPS_A_WRITE", 2)
    ann = make.guest()
    family("Idle")
    for number in range(5):
        membership.create(ann, f"Group {number}")
    go_round(ann, 40)
    clock.shift(DAY)
    due.settle()
    stored = list(DayEntry.objects.values())
    assert [entry["points"] for entry in stored] == [1] * 5
    Group.objects.update(open_from=date(2026, 10, 1), closes=timezone.now())
    closing.close_all_due()
    assert list(DayEntry.objects.values()) == stored


def test_home_takes_as_many_queries_with_twenty_groups_as_with_one(clock, settings):
    settings.RATE_LIMITS, counts = False, []
    for groups in (1, 20):
        ann, bob = make.guest("Ann"), make.guest("Bob")
        for number in range(groups):
            membership.join(membership.create(bob, f"Group {number}"), ann)
        go_round(ann, 40), go_round(bob, 50)
        clock.shift(DAY)
        go_round(ann, 40 - groups)
        browser = signed_in(ann)
        browser.get("/clubs/")
        with CaptureQueriesContext(connection) as queries:
            assert text(browser.get("/clubs/")).count("Points: 3") == groups
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_maker_is_asked_about_the_sam_that_they_chose():
    group, sam, second = family("Sam", "Sam")
    browser, members = signed_in(sam), f"/groups/{group.code}/members"
    assert "Remove \u2068Sam (2)\u2069?" in text(browser.get(members))
    assert "Sam (2)" in text(browser.get(f"{members}/{place(group, second).pk}/link"))
    done = browser.post(f"{members}/{place(group, second).pk}/remove", follow=True)
    assert "Sam (2)\u2069 is out" in text(done)


def test_the_daily_room_numbers_namesakes_as_the_group_does():
    _group, sam, second = family("Sam", "Sam")
    for player in (make.guest("Sam"), second, sam):
        go_round(player, 40)
    room = attendance.read(competitions.today().pk, sam.pk, set(), {}).entries
    assert {player: entry.namesake for player, entry in room.items()} == {sam.pk: 1, second.pk: 2}


def test_after_a_merge_takes_both_daily_cards_off_the_finished_ones_review_opens():
    guest, account = make.guest(), make.account()
    make.play(cards.start(competitions.today(), account), holes=1)
    review = reverse("review", args=[make.play(cards.start(competitions.today(), guest)).pk])
    assert signed_in(account).get(review).status_code == 404
    changes.merge(guest, account)
    assert set(account.cards.values_list("status", "ranked")) == {("WD", True), ("F", False)}
    assert signed_in(account).get(review).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_day_is_stored_once_when_many_settle_it_while_its_members_change(clock, caplog):
    group, ann, bob, cat = family("Ann", "Bob", "Cat")
    go_round(ann, 50), go_round(bob, 40), go_round(late := make.guest("Late"), 30)
    make.play(cards.start(competitions.today(), cat), confirm_last=False)
    clock.shift(DAY)
    jobs = [lambda: changes.delete(bob), lambda: membership.join(group, late), *[due.settle] * 4]
    together = Barrier(len(jobs))

    def run(job):
        together.wait()
        try:
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(run, jobs))
    assert sorted(DayEntry.objects.values_list("position", "points")) == [(1, 3), (2, 2), (3, 1)]
    assert "could not be closed" not in caplog.text
