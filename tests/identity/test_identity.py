from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from clubs.events import entries, rulings
from clubs.members import names, removal
from coaching.models import Blunder
from courses import boards, cards, competitions
from courses.models import Competition, Scorecard
from friends.groups import membership
from friends.groups.models import GroupDay
from identity import changes
from players.models import Player
from tests.support import builders as make
from tests.support.builders import signed_in, summary, text, totalling
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db


def sign_in_over(guest, account):
    client = signed_in(guest)
    form = {"username": account.username, "password": PASSWORD}
    return client, client.post("/signin", form, follow=True)


def test_signing_in_offers_the_guests_rounds_and_the_first_started_stays_ranked():
    guest, account = make.guest("Guest"), make.account("Ann")
    guest_first, account_first = make.course(creator=guest), make.course()
    make.score(cards.start(guest_first, guest), totalling(60))
    for competition in (guest_first, account_first):
        make.score(cards.start(competition, account), totalling(50))
    unfinished = make.score(cards.start(account_first, guest), [1, 1])
    client, offer = sign_in_over(guest, account)
    assert "2 rounds." in text(offer)
    client.post("/account/bring-along", {"bring": "1"})
    for competition, total in ((guest_first, 60), (account_first, 50)):
        board = boards.leaderboard(competition, player=account)
        assert (summary(board), board.me.cells["total"]) == ([("1", "Ann")], total)
        assert board.me.id == account.pk
    assert (account.cards.count(), account.courses.get()) == (4, guest_first)
    assert cards.start(account_first, account) == unfinished
    assert not Player.objects.filter(pk=guest.pk).exists()


def test_declining_leaves_the_guest_alone_for_good():
    card, account = make.card_of(make.course(), "Guest", [5]), make.account()
    client, _ = sign_in_over(card.player, account)
    client.post("/account/bring-along", {"discard": "1"})
    client.post("/account/bring-along", {"bring": "1"})
    assert (account.cards.count(), card.player.cards.count()) == (0, 1)


def test_a_merge_never_changes_a_closed_board(clock):
    guest, account, daily = make.guest("Guest"), make.account("Ann"), competitions.today()
    make.score(cards.start(daily, guest), totalling(40))
    make.score(cards.start(daily, account), totalling(50))
    clock.shift(timedelta(days=1))
    before = boards.leaderboard(competitions.find(daily.code))
    changes.merge(guest, account)
    changes.rename(account, "Annie")
    # Only the badge follows the person.
    rows = [replace(row, person=account.pk) for row in before.rows]
    assert boards.leaderboard(competitions.find(daily.code)) == replace(before, rows=rows)
    assert account.cards.count() == 2


def test_a_merge_gives_no_second_go_at_a_sealed_course():
    guest, account, daily = make.guest(), make.account(), competitions.today()
    make.score(cards.start(daily, account), totalling(50))
    cards.start(daily, guest)
    changes.merge(guest, account)
    assert make.api(account).post(f"/courses/{daily.code}/rounds").status_code == 409


@pytest.mark.parametrize("account_left", [False, True])
def test_a_merge_joins_two_memberships_of_one_club(clock, account_left):
    olive = make.club()
    guest, account = make.member(olive, "Guest"), make.member(olive, "Ann", make.account())
    player, event = account.player, make.event(olive)
    first = make.enter(guest, event, [9])
    make.enter(account, event, [0])
    if account_left:
        removal.remove(account, account)
    changes.merge(guest.player, player)
    member = player.memberships.get()
    assert member.active
    assert entries.start(member, event) == first
    others = make.event_board(event)["others"]
    assert [(e["player"]["id"], e["status"]) for e in others] == [
        (player.pk, "playing"),
        (player.pk, "WD"),
    ]


def test_deleting_an_account_removes_its_data_and_moves_nobody(clock):
    olive = make.club()
    player = make.account("Zebedee", username="zebedee")
    member = make.member(olive, "Zebedee Q", player)
    names.rename(olive, member, "Zebedee R")
    played, missed, shared = make.event(olive), make.event(olive), make.course(creator=player)
    card = make.enter(member, played, totalling(40))
    for rule in (rulings.disqualify, rulings.reinstate):
        rule(olive, played, card.pk, "Zebedee said so")
    make.enter(olive, played, totalling(50))
    for competition in (shared, shared, make.course(name="Zebedee’s own", creator=player)):
        make.score(cards.start(competition, player), totalling(40))
    make.card_of(shared, "Bob", totalling(50))
    clock.shift(timedelta(days=1))
    client, script = signed_in(player), make.api(player)

    assert "password is wrong" in text(client.post("/account/delete", {"current": "nope"}))
    client.post("/account/delete", {"current": PASSWORD})

    everything = str([list(model.objects.values()) for model in apps.get_models()])
    assert "zebedee" not in everything.lower()
    assert script.get("/me/rounds").status_code == 401
    assert summary(boards.leaderboard(shared)) == [("1", "Former player"), ("2", "Bob")]
    assert summary(make.event_board(played)) == [("1", "Former player"), ("2", "Olive")]
    assert ("NS", "Former player") in summary(make.event_board(missed))
    assert Client().get(shared.get_absolute_url()).status_code == 200


def test_deleting_takes_as_many_queries_for_hundreds_of_rounds_as_for_two():
    def queries_to_delete(rounds):
        ann, first = make.guest(), make.course()
        own = Competition.objects.bulk_create(
            Competition(course=first.course, creator=ann) for _ in range(rounds)
        )
        same = {"player": ann, "entrant": ann.pk, "sort_key": 0}
        made = Scorecard.objects.bulk_create(
            Scorecard(competition=each, ranked=each != first, **same)
            for each in [*own, *[first] * rounds]
        )
        Blunder.objects.bulk_create(Blunder(card=card, hole=1, at=0, loss=2) for card in made)
        rematched = Competition.objects.filter(pk=first.pk)
        rematched.update(rematch=own[0])
        with CaptureQueriesContext(connection) as queries:
            changes.delete(ann)
        assert (Scorecard.objects.count(), Blunder.objects.count()) == (0, 0)
        assert not Competition.objects.filter(name="").exists()
        assert rematched.get().rematch is None
        return len(queries)

    assert queries_to_delete(2) == queries_to_delete(510)


@pytest.mark.parametrize("played", [False, True])
def test_deleting_takes_as_many_queries_for_many_groups_as_for_one(clock, played):
    def queries_to_delete(count):
        ann, bob = make.guest("Ann"), make.guest("Bob")
        for number in range(count):
            membership.join(membership.create(ann, f"Family {number}"), bob)
        for player in (ann, bob) if played else (bob,):
            make.score(cards.start(competitions.today(), player), totalling(45))
        with CaptureQueriesContext(connection) as queries:
            changes.delete(ann)
        assert [place.maker for place in membership.places_of(bob)] == [True] * count
        days = GroupDay.objects.filter(group__members__player=bob, all_finished=True)
        assert [day.entries.count() for day in days] == [played] * count
        return len(queries)

    assert queries_to_delete(1) == queries_to_delete(5)


def test_a_club_passes_on_when_its_only_organiser_is_deleted():
    olive = make.club()
    make.member(olive, "Guest")
    heir = make.member(olive, "Heir", make.account())
    changes.delete(olive.player)
    assert list(olive.club.members.filter(organiser=True)) == [heir]
