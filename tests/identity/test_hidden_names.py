import io
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import call_command

from clubs import honours
from clubs.knockouts import planning as knockouts
from clubs.members import merging, names, removal
from clubs.seasons import ending
from clubs.seasons import planning as seasons
from common import due
from common.errors import Forbidden
from courses import boards, cards
from friends.groups import membership
from identity import changes, hidden_names
from players.models import HiddenName, Player
from tests.support import builders as make
from tests.support import phones

pytestmark = pytest.mark.django_db

SPAM = "BUY PILLS spam.example"


def everything():
    """Every row of every table but the one that keeps hidden names."""
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models()
        if model is not HiddenName
    }


def tables_with(text):
    return {label for label, rows in everything().items() if text in str(rows)}


def verify():
    call_command("verify", stdout=io.StringIO())


@pytest.fixture
def career(clock):
    """A closed board, a group, and a club's ended season and knockout, after a rename."""
    olive, spammer = make.club(), make.guest(SPAM)
    member = make.member(olive, "PILLS HERE", spammer)
    names.rename(olive, member, SPAM)
    membership.create(spammer, "Family")
    course = make.course()
    for player in (make.guest(SPAM.lower()), spammer):
        make.play(cards.start(course, player))
    season = seasons.create(olive, "Winter")
    event = make.event(olive)
    season.events.add(event)
    knockout = knockouts.create(olive, make.terms(), [member, olive], 1)
    for each in (event, knockout.events.get()):
        make.play(make.entries.start(member, each))
    make.event(olive, name="Missed")
    clock.shift(timedelta(hours=3))
    type(course).objects.filter(pk=course.pk).update(closes=event.competition.closes)
    due.settle()
    ending.end(olive, season)
    return olive, member, course


def test_no_table_keeps_the_name_and_undoing_it_restores_every_row(career):
    olive, member, course = career
    before, board = everything(), make.summary(boards.leaderboard(course))
    stored = {"Member", "Entry", "Placing", "Seed", "LogLine", "Scorecard", "Player"}
    assert {label.split(".")[1] for label in tables_with("PILLS")} == stored
    assert hidden_names.hide(member.player)
    mask = member.player.name
    # Release 0.2 stored its rows under these labels.
    released = {"player", "member", "card", "entry", "placing", "seed", "log"}
    assert set(HiddenName.objects.values_list("model", flat=True)) == released
    assert tables_with("PILLS") == set()
    assert make.summary(boards.leaderboard(course)) == [board[0], (board[1][0], mask)]
    assert [each.names for each in honours.of_runs(olive.club, "knockout")] == [[mask]]
    verify()
    assert not hidden_names.hide(member.player)
    assert hidden_names.show(member.player)
    assert everything() == before
    assert not HiddenName.objects.exists()


def test_it_survives_renames_new_rounds_and_new_clubs(career, clock):
    olive, member, _ = career
    player, stale = member.player, Player.objects.get(pk=member.player_id)
    hidden_names.hide(player)
    with pytest.raises(Forbidden):
        changes.rename(Player.objects.get(pk=player.pk), "MORE PILLS")
    with pytest.raises(Forbidden):
        names.rename(olive, member, "MORE PILLS")
    card = cards.start(make.course(), stale)
    make.member(make.club("Other"), "MORE PILLS", player)
    member.refresh_from_db()
    make.play(make.entries.start(member, make.event(olive)))
    clock.shift(timedelta(hours=3))
    due.settle()
    assert tables_with("PILLS") == set()
    hidden_names.show(player)
    card.refresh_from_db()
    assert (card.name, tables_with("•••")) == (SPAM, set())
    verify()


def test_a_hidden_guest_who_is_brought_along_takes_the_accounts_name(career):
    _, member, course = career
    dan = make.account("Dan")
    hidden_names.hide(member.player)
    changes.merge(member.player, dan)
    dan.refresh_from_db()
    assert (dan.name, dan.name_hidden, dan.memberships.get().name) == ("Dan", False, "Dan")
    assert tables_with("PILLS") == tables_with("•••") == set()
    assert make.summary(boards.leaderboard(course))[1][1] == "Dan"
    verify()


def test_a_hidden_account_hides_the_guest_that_it_brings_along(career):
    _, member, course = career
    guest, account = member.player, make.account("PILLS TOO")
    hidden_names.hide(account)
    changes.merge(guest, account)
    assert tables_with("PILLS") == set()
    verify()
    hidden_names.show(account)
    assert (account.name, tables_with("•••")) == ("PILLS TOO", set())
    assert make.summary(boards.leaderboard(course))[1][1] == SPAM


@pytest.mark.parametrize("change", ["merged", "absorbs", "new phone"])
def test_it_survives_an_organisers_changes(career, change):
    olive, member, _ = career
    player, other = member.player, make.member(olive, "Bea")
    hidden_names.hide(player)
    if change == "new phone":
        phones.new_phone(olive, member, make.guest("Cy"))
    else:
        merging.merge(olive, *((other, member) if change == "merged" else (member, other)))
    assert tables_with("PILLS") == set()
    verify()
    hidden_names.show(player)
    assert tables_with("•••") == set()
    verify()


def test_a_name_taken_meanwhile_comes_back_with_a_number():
    olive = make.club()
    first = make.member(olive, "Ann")
    hidden_names.hide(first.player)
    make.member(olive, "Ann")
    hidden_names.show(first.player)
    assert [each.name for each in olive.club.active_members] == ["Ann", "Ann 2", "Olive"]


def test_deleting_a_hidden_player_leaves_nothing_of_the_name(career):
    player = career[1].player
    hidden_names.hide(player)
    changes.delete(player)
    assert (tables_with("PILLS"), HiddenName.objects.count()) == (set(), 0)
    verify()


def test_the_name_on_a_request_to_come_back_is_hidden_too():
    olive = make.club()
    member = make.member(olive, "Sue")
    removal.remove(olive, member)
    make.member(olive, SPAM, member.player)
    before = everything()
    hidden_names.hide(member.player)
    assert tables_with("PILLS") == set()
    hidden_names.show(member.player)
    assert everything() == before


def test_showing_reaches_rounds_that_another_device_played_under_the_stand_in():
    olive = make.club()
    ann, other = make.member(olive, "Ann"), make.member(olive, "Annie", make.account())
    hidden_names.hide(hidden := ann.player)
    merging.merge(olive, ann, other)
    card = make.enter(ann, make.event(olive), [5])
    assert card.name == hidden.name
    hidden_names.show(hidden)
    card.refresh_from_db()
    assert (card.name, tables_with("•••")) == ("Ann", set())
