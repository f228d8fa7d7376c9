from datetime import timedelta

import pytest
from django.test import Client

from clubs.club import founding
from clubs.events import entries, rulings
from clubs.members import joining, merging, names, removal, roles
from clubs.models import Member
from common.errors import Conflict
from courses import cards
from identity import changes, lost_phones
from tests.support import builders as make
from tests.support import phones
from tests.support.builders import signed_in, summary, text, totalling

pytestmark = pytest.mark.django_db


@pytest.fixture
def olive(clock):
    return make.club()


def log_of(member):
    return " ".join(text(signed_in(member.player).get(f"/clubs/{member.club.code}/log")).split())


def published(olive, event):
    board = make.api(olive.player).get(f"/events/{event.code}/leaderboard").json()
    return board["rows"], board["others"]


def test_an_account_founds_a_club_and_a_guest_joins_by_its_link():
    assert make.api(make.guest()).post("/clubs", name="Heath").status_code == 403
    club = make.api(make.account("Olive")).post("/clubs", name="Heath").json()
    script = make.api(make.guest("Gus"))
    assert script.get(f"/clubs/{club['code']}").status_code == 404
    for _ in range(2):
        assert script.post(f"/invites/{club['invite']}").status_code == 200
    assert script.get(f"/clubs/{club['code']}").json()["invite"] is None
    assert Member.objects.count() == 2


def test_opening_a_join_link_joins_nothing_and_a_revoked_one_is_dead(olive):
    link = f"/join/{olive.club.invite}"
    assert Client().get(link).status_code == 200
    assert olive.club.members.count() == 1
    founding.reset_invite(olive, on=True)
    assert Client().post(link, {"name": "Gus"}).status_code == 404


@pytest.mark.parametrize("name", ["zoë lee", " ZOË  LEE", "Zoe\u0308 Lee", "Ｚｏë Ｌｅｅ"])
def test_names_are_unique_within_a_club(olive, name):
    make.member(olive, "Zoë Lee")
    page = Client().post(f"/join/{olive.club.invite}", {"name": name}, follow=True)
    assert "<bdi>Zoë Lee</bdi> plays here already" in text(page)
    with pytest.raises(Conflict):
        names.rename(olive, make.member(olive, "Other"), name)
    assert make.member(make.club("Another"), name).active


def test_with_approval_a_joiner_sees_nothing_until_approved(olive):
    founding.configure(olive, "Heath", "UTC", approval=True, rules="queens", undo="fair")
    gus = make.member(olive, "Gus")
    client = signed_in(gus.player)
    assert client.get(olive.club.get_absolute_url()).status_code == 404
    signed_in(olive.player).post(f"{gus.get_absolute_url()}/approve")
    assert client.get(olive.club.get_absolute_url()).status_code == 200


def test_a_removed_member_is_withdrawn_and_cannot_let_themselves_back_in(olive):
    gus = make.member(olive, "Gus")
    event = make.event(olive)
    make.enter(gus, event, [5])
    removal.remove(olive, gus)
    assert summary(make.event_board(event)) == [("WD", "Gus")]
    assert make.member(olive, "Gus", gus.player).waiting
    joining.approve(olive, gus)
    with pytest.raises(Conflict, match="one attempt"):
        entries.start(gus, event)


def test_a_club_keeps_an_organiser_and_only_an_account_can_be_one(olive):
    with pytest.raises(Conflict, match="needs an organiser"):
        removal.remove(olive, olive)
    with pytest.raises(Conflict, match="needs an account"):
        roles.set_organiser(olive, make.member(olive, "Gus"), True)
    roles.set_organiser(olive, make.member(olive, "Ada", make.account()), True)
    removal.remove(olive, olive)
    assert [m.name for m in olive.club.active_members if m.organiser] == ["Ada"]


def test_nothing_done_to_members_changes_a_closed_result_even_before_its_first_read(olive, clock):
    ann, bob, twin, absent = (make.member(olive, name) for name in ("Ann", "Bob", "Twin", "Absent"))
    event = make.event(olive)
    for member, total in ((ann, 40), (bob, 50), (twin, 45)):
        make.enter(member, event, totalling(total))
    clock.shift(timedelta(hours=3))
    names.rename(olive, absent, "Renamed")
    before = published(olive, event)
    make.member(olive, "Newcomer")
    names.rename(olive, ann, "Annie")
    merging.merge(olive, ann, twin)
    removal.remove(olive, bob)
    removal.remove(olive, absent)
    phones.new_phone(olive, ann)
    assert published(olive, event) == before
    assert summary({"rows": before[0], "others": before[1]}) == [
        ("1", "Ann"),
        ("2", "Twin"),
        ("3", "Bob"),
        ("NS", "Absent"),
        ("NS", "Olive"),
    ]
    for line in (
        "</strong> into <span",
        "issued a new personal link",
        "moved to a new device",
        "joined",
    ):
        assert line in log_of(olive)


def test_merging_during_an_event_keeps_the_card_started_first(olive):
    old, new = make.member(olive, "Ann"), make.member(olive, "Ann L")
    event = make.event(olive)
    first = make.enter(old, event, [9, 9])
    second = make.enter(new, event, [0])
    merging.merge(olive, new, old)
    assert summary(make.event_board(event)) == [("playing", "Ann L"), ("WD", "Ann L")]
    assert entries.start(new, event) == first
    second.refresh_from_db()
    assert (second.ranked, second.status) == (False, "WD")
    assert signed_in(new.player).get(f"/rounds/{first.pk}").status_code == 200


def test_merging_into_an_unclaimed_name_gives_it_the_device(olive):
    joining.add_roster(olive, ["Ann Lee"])
    listed, walked_in = olive.club.members.get(name="Ann Lee"), make.member(olive, "Annie")
    player = walked_in.player
    merging.merge(olive, listed, walked_in)
    assert player.memberships.get().name == "Ann Lee"
    assert lost_phones.find(player.memberships.get().link).used


def test_a_new_link_moves_one_membership_and_its_cards_and_nothing_else(olive):
    gus = make.member(olive, "Gus")
    other_club = make.member(make.club("Other"), "Gus", gus.player).club
    private = cards.start(make.course(name="Private"), gus.player)
    lost_phone, event, old_calendar = signed_in(gus.player), make.event(olive), gus.calendar
    card = make.enter(gus, event, [4, 4])
    link, phone = f"/member/{phones.lost_link(olive, gus)}", Client()
    assert phone.get(link).status_code == 200
    phone.post(link)
    assert phone.post(event.get_absolute_url()).url == f"/rounds/{card.pk}"
    assert [
        round_["id"] for round_ in make.streamed_json(phone.get("/api/v1/me/rounds"))["rounds"]
    ] == [card.pk]
    for path in (other_club.get_absolute_url(), f"/rounds/{private.pk}", link):
        assert phone.get(path).status_code == 404
    for path in (
        olive.club.get_absolute_url(),
        f"/rounds/{card.pk}",
        f"/calendar/{old_calendar}.ics",
    ):
        assert lost_phone.get(path).status_code == 404
    assert lost_phone.get(f"/rounds/{private.pk}").status_code == 200


def test_an_accounts_place_can_be_moved_and_nothing_else_of_theirs_goes_with_it(olive):
    gus = make.member(olive, "Gus", account := make.account("Gus"))
    private, card = cards.start(make.course(), account), make.enter(gus, make.event(olive), [5] * 9)
    holder = phones.new_phone(olive, gus)
    assert (holder.is_guest, holder.cards.get(), account.cards.get()) == (True, card, private)


def test_an_account_never_gives_way_to_a_guest_and_keeps_its_past_rounds(olive, clock):
    pat, guest = make.member(olive, "Pat", make.account()), make.member(olive, "Guest")
    account = pat.player
    make.enter(pat, make.event(olive), totalling(40))
    assert [member for member, _ in merging.plan(olive, guest, pat).devices] == [pat]
    removal.remove(olive, pat)
    joining.add_roster(olive, ["Listed"])
    listed = olive.club.members.get(name="Listed")
    merging.merge(olive, listed, pat)
    merging.merge(olive, listed, make.member(olive, "Again"))
    assert account.cards.count() == 1


def test_a_scouting_card_stays_in_view_and_brings_its_disqualification(olive):
    ann, scout = make.member(olive, "Ann", make.account()), make.member(olive, "Scout")
    event = make.event(olive)
    make.enter(ann, event, [5])
    rulings.disqualify(olive, event, make.enter(scout, event, totalling(90)).pk, "Who is this?")
    changes.merge(scout.player, ann.player)
    assert [status for status, _ in summary(make.event_board(event))] == ["DQ", "DQ"]
    assert "a second attempt by" in log_of(olive)


def test_a_second_name_does_not_undo_a_removal(olive):
    ann = make.member(olive, "Ann", make.account())
    removal.remove(olive, ann)
    changes.merge(make.member(olive, "Innocent").player, ann.player)
    assert ann.player.memberships.get().status == "pending"


def test_a_link_cannot_give_one_player_two_cards(olive):
    gus, hal = make.member(olive, "Gus"), make.member(olive, "Hal")
    player, event = gus.player, make.event(olive)
    for member in (gus, hal):
        make.enter(member, event, [5])
    removal.remove(olive, gus)
    joining.add_roster(olive, ["Listed"])
    merging.merge(olive, olive.club.members.get(name="Listed"), gus)
    with pytest.raises(Conflict, match="two cards"):
        phones.new_phone(olive, hal, player)


def test_a_deleted_accounts_name_goes_from_a_record_that_was_merged_away(olive, clock):
    pat = make.member(olive, "Pat Real", make.account())
    player, event = pat.player, make.event(olive)
    clock.shift(timedelta(days=1))
    merging.merge(olive, olive, pat)
    changes.delete(player)
    assert "Pat Real" not in log_of(olive) + str(published(olive, event))


def test_members_can_leave_a_club_that_has_lost_its_organiser(olive):
    gus = make.member(olive, "Gus")
    changes.delete(olive.player)
    removal.remove(gus, gus)
    assert not gus.club.active_members.exists()


def test_someone_on_the_list_can_use_the_join_link_once_an_organiser_confirms_it(olive):
    joining.add_roster(olive, ["Carol King"])
    event, carol, impostor = make.event(olive), Client(), Client()
    for client in (carol, impostor):
        page = client.post(f"/join/{olive.club.invite}", {"name": "carol king"}, follow=True)
        assert "on the club’s list" in text(page)
        assert client.get(event.get_absolute_url()).status_code == 404
    first, second = olive.club.members.filter(status="pending").order_by("id")
    joining.approve(olive, first)
    assert carol.post(event.get_absolute_url()).url.startswith("/rounds/")
    assert [member.name for member in olive.club.active_members] == ["Carol King", "Olive"]
    with pytest.raises(Conflict, match="since been claimed"):
        joining.approve(olive, second)


def test_a_full_club_takes_nobody_more_until_someone_leaves(olive, monkeypatch):
    monkeypatch.setattr("clubs.models.members.MAX_MEMBERS", 3)
    make.club("Another")
    _ann, bob = make.member(olive, "Ann"), make.member(olive, "Bob")
    with pytest.raises(Conflict, match="at most"):
        make.member(olive, "Cy")
    Member.objects.filter(pk=bob.pk).update(status=Member.Status.LEFT)
    assert make.member(olive, "Cy").active
