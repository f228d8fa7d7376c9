"""Merges and personal links: the phone in the member's hand carries on."""

import re
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.test import Client

from clubs.events import entries, rulings
from clubs.knockouts import planning
from clubs.members import joining, merging, personal_links, removal
from common.errors import Conflict
from players.models import Device, Player
from tests.support import builders as make
from tests.support.builders import signed_in, text, totalling

pytestmark = pytest.mark.django_db


@pytest.fixture
def olive(clock):
    return make.club()


def opens(phone, thing):
    return phone.get(thing.get_absolute_url()).status_code == 200


@pytest.fixture
def twice(olive, clock):
    """Ann, her lost phone, and the name and phone that she rejoined with."""
    ann = make.member(olive, "Ann")
    clock.shift(timedelta(days=1))
    again = make.member(olive, "Annie")
    return ann, signed_in(ann.player), again, signed_in(again.player)


def test_merging_the_new_name_into_the_old_keeps_the_phone_in_her_hand(olive, clock):
    ann = make.member(olive, "Ann")
    lost, past = signed_in(ann.player), make.enter(ann, make.event(olive), totalling(40))
    clock.shift(timedelta(days=1))
    again = make.member(olive, "Annie")
    in_hand, event = signed_in(again.player), make.event(olive)
    card = make.play(entries.start(again, event), 2)
    organiser, url = signed_in(olive.player), ann.get_absolute_url()

    page = organiser.post(url, {"duplicate": again.pk, "preview": "1"})
    assert f'name="device" value="{again.pk}" checked' in text(page)
    assert olive.club.active_members.count() == 3
    page = organiser.post(url, {"duplicate": again.pk}, follow=True)
    assert "carries on from the device that joined as \u2068Annie\u2069" in text(page)

    assert in_hand.post(event.get_absolute_url()).url == f"/rounds/{card.pk}"
    assert (opens(in_hand, olive.club), opens(lost, olive.club)) == (True, False)
    for each in (past, card):
        each.refresh_from_db()
        assert (each.player, each.name) == (again.player, "Ann")


def test_the_old_device_carries_on_if_it_played_last(olive, twice, clock):
    ann, old, again, new = twice
    clock.shift(timedelta(hours=1))
    make.enter(ann, make.event(olive), [4])
    merging.merge(olive, ann, again)
    assert (opens(old, olive.club), opens(new, olive.club)) == (True, False)


def test_the_organiser_can_choose_the_other_device(olive, twice):
    ann, old, again, new = twice
    signed_in(olive.player).post(ann.get_absolute_url(), {"duplicate": again.pk, "device": ann.pk})
    assert (opens(old, olive.club), opens(new, olive.club)) == (True, False)


def test_an_applicant_merged_into_her_old_name_is_in_and_a_removed_one_is_not(olive, twice):
    ann, old, again, new = twice
    player = again.player
    removal.remove(olive, again)
    assert [member for member, _ in merging.plan(olive, ann, again).devices] == [ann]
    merging.merge(olive, ann, make.member(olive, "Annie", player))
    assert (opens(old, olive.club), opens(new, olive.club)) == (False, True)


def test_an_account_takes_the_guests_name_and_an_organiser_keeps_her_own_device(olive, clock):
    pat = make.member(olive, "Pat", make.account())
    account, guest = pat.player, make.member(olive, "Guest")
    merging.merge(olive, guest, pat)
    assert account.memberships.get().name == "Guest"
    player = olive.player
    merging.merge(olive, olive, guest)
    assert player.memberships.get().organiser


def test_nothing_changes_until_each_result_that_would_has_been_named(olive, twice):
    ann, _, again, _ = twice
    organiser, url = signed_in(olive.player), ann.get_absolute_url()
    event = make.event(olive, name="Spring Medal")
    make.play(entries.start(ann, event), 1)
    second = make.play(entries.start(again, event))
    # As from a page that was opened before either had played.
    page = organiser.post(url, {"duplicate": again.pk, "agreed": ""})
    later, unfinished = re.findall("<li>(.*?)</li>", text(page))
    assert re.search(f"Spring Medal.*Annie.*{second.total}.*no longer counts", later)
    assert re.search("Spring Medal.*Ann\u2069.*is withdrawn", unfinished)
    assert olive.club.active_members.count() == 3
    with pytest.raises(Conflict, match="Nothing is merged"):
        merging.merge(olive, ann, again, agreed="")
    organiser.post(url, {"duplicate": again.pk, "agreed": page.context["plan"].signature})
    second.refresh_from_db()
    assert (olive.club.active_members.count(), second.ranked) == (2, False)


def test_a_disqualification_and_a_walkover_are_named_too(olive, twice):
    ann, _, again, _ = twice
    event = make.event(olive)
    make.enter(ann, event, [5])
    rulings.disqualify(olive, event, make.enter(again, event, [5]).pk, "Who is this?")
    planning.create(olive, make.terms(name="Cup"), [ann, olive, again], 1)
    *_, ruling, walkover = merging.plan(olive, ann, again).changes
    assert re.search("Medal.*disqualification", ruling)
    assert re.search("Cup.*walkover", walkover)


def test_a_new_link_can_shut_the_lost_phone_out_at_once(olive):
    gus = make.member(olive, "Gus")
    lost, event, calendar = signed_in(gus.player), make.event(olive), gus.calendar
    card, organiser = make.play(entries.start(gus, event), 2), signed_in(olive.player)
    organiser.post(f"{gus.get_absolute_url()}/reissue")
    assert opens(lost, card)
    organiser.post(f"{gus.get_absolute_url()}/reissue", {"shut_out": "1"})
    for path in (olive.club.get_absolute_url(), f"/rounds/{card.pk}", f"/calendar/{calendar}.ics"):
        assert lost.get(path).status_code == 404
    gus.refresh_from_db()
    phone = Client()
    phone.post(f"/member/{gus.link}")
    assert phone.post(event.get_absolute_url()).url == f"/rounds/{card.pk}"
    gus.refresh_from_db()
    assert gus.has_device


def test_someone_shut_out_can_ask_for_their_name_by_the_join_link(olive):
    gus = make.member(olive, "Gus")
    card = make.enter(gus, make.event(olive), [4])
    personal_links.reissue(olive, gus, shut_out=True)
    applicant = make.member(olive, "gus")
    player = applicant.player
    joining.approve(olive, applicant)
    assert (player.memberships.get(), player.cards.get()) == (gus, card)


@pytest.mark.parametrize("name", ["Gus", "Gus Player"])
def test_a_removed_member_who_is_added_again_uses_the_slip_and_keeps_their_results(olive, name):
    gus = make.member(olive, "Gus")
    phone, event = signed_in(gus.player), make.event(olive)
    make.enter(gus, event, totalling(40))
    removal.remove(olive, gus)
    joining.add_roster(olive, [name])
    listed = olive.club.active_members.get(name=name)
    assert not opens(phone, olive.club)
    assert phone.post(f"/member/{listed.link}").url == olive.club.get_absolute_url()
    assert listed.entries.get().event == event
    assert not olive.club.members.restorable()


def test_a_removed_member_cannot_merge_with_another_by_using_their_slip(olive):
    gus, hal = make.member(olive, "Gus"), make.member(olive, "Hal")
    make.enter(gus, make.event(olive), [4])
    removal.remove(olive, gus)
    personal_links.reissue(olive, hal)
    with pytest.raises(Conflict, match="has results in the club"):
        personal_links.claim(hal.link, gus.player)


@pytest.mark.parametrize("way", ["slip", "join link"])
def test_a_login_that_cannot_be_saved_uses_nothing_up(olive, way, monkeypatch):
    joining.add_roster(olive, ["Ann"])
    link = olive.club.members.get(name="Ann").link
    url = f"/member/{link}" if way == "slip" else f"/join/{olive.club.invite}"
    phone = Client(raise_request_exception=False)

    def busy(device, **options):
        raise OperationalError("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(Device, "save", busy)
        assert phone.post(url, {"name": "Bob"}).status_code == 503
    assert (Player.objects.count(), olive.club.members.count()) == (1, 2)
    assert phone.post(url, {"name": "Bob"}).url == olive.club.get_absolute_url()
    assert opens(phone, olive.club)
