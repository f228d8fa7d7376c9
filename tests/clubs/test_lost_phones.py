"""Merges and personal links: the phone in the member's hand carries on."""

import re
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.test import Client

from clubs.events import entries, rulings
from clubs.knockouts import planning
from clubs.members import joining, merging, removal
from common.errors import Conflict
from players.models import Device, Player
from tests.support import builders as make
from tests.support import phones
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
    annie, _, later, unfinished = sorted(
        re.findall("<li>(.*?)</li>", text(page)), key=lambda line: "Spring Medal" in line
    )
    assert "Last used" in annie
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
    organiser.post(f"{gus.get_absolute_url()}/link")
    assert opens(lost, card)
    page = organiser.post(f"{gus.get_absolute_url()}/link", {"shut_out": "1"}, follow=True)
    for path in (olive.club.get_absolute_url(), f"/rounds/{card.pk}", f"/calendar/{calendar}.ics"):
        assert lost.get(path).status_code == 404
    assert "was reported lost" in text(lost.get("/"))
    phone = Client()
    phone.post(page.context["url"])
    assert phone.post(event.get_absolute_url()).url == f"/rounds/{card.pk}"
    gus.refresh_from_db()
    assert gus.has_device


def test_someone_shut_out_can_ask_for_their_name_by_the_join_link(olive):
    gus = make.member(olive, "Gus")
    card = make.enter(gus, make.event(olive), [4])
    phones.lost_link(olive, gus, shut_out=True)
    applicant = make.member(olive, "gus")
    player = applicant.player
    joining.approve(olive, applicant)
    assert (player.memberships.get(), player.cards.get()) == (gus, card)


@pytest.mark.parametrize("name", ["Bob", "Jo"])
def test_a_slip_opened_on_a_removed_members_device_never_takes_their_results(olive, name):
    bob = make.member(olive, "Bob")
    phone = signed_in(bob.player)
    make.enter(bob, make.event(olive), totalling(40))
    removal.remove(olive, bob)
    joining.add_roster(olive, [name])
    listed = olive.club.active_members.get(name=name)
    assert phone.post(f"/member/{listed.link}", {"mine": "1"}).url == olive.club.get_absolute_url()
    assert phones.who(phone).memberships.get() == listed
    assert (listed.entries.count(), bob.entries.count()) == (0, 1)
    with pytest.raises(Conflict, match="This link is for"):
        phones.new_phone(olive, make.member(olive, "Hal"), bob.player)


def test_two_slips_on_one_device_make_two_people_who_can_both_play(olive):
    joining.add_roster(olive, ["Alan", "Betty"])
    event, tablet = make.event(olive), Client()
    for member in olive.club.members.filter(player=None):
        tablet.post(f"/member/{member.link}")
        tablet.post(event.get_absolute_url())
    alans, bettys = event.competition.cards.order_by("id")
    assert (opens(tablet, alans), opens(tablet, bettys)) == (False, True)
    tablet.post("/switch", {"to": alans.player_id})
    assert (opens(tablet, alans), opens(tablet, bettys)) == (True, False)


@pytest.mark.parametrize(
    ("name", "said", "theirs"), [("jo", {}, True), ("Jim", {}, False), ("Jim", {"mine": "1"}, True)]
)
def test_a_slip_joins_whoever_is_playing_only_if_it_is_their_name_or_they_say_so(
    olive, name, said, theirs
):
    joining.add_roster(olive, ["Jo"])
    player = make.account(name)
    signed_in(player).post(f"/member/{olive.club.members.get(name='Jo').link}", said)
    assert player.memberships.exists() == theirs


def test_a_used_slip_leads_to_i_am(olive):
    joining.add_roster(olive, ["Jo"])
    slip, first = f"/member/{olive.club.members.get(name='Jo').link}", Client()
    first.post(slip)
    assert first.get(slip).url == olive.club.get_absolute_url()
    second, request = phones.says_i_am(slip, "")
    phones.picks(first, request)
    assert phones.who(second) == phones.who(first)


@pytest.mark.parametrize("name", ["Sue fixes the draw", "Jo"])
def test_asking_to_come_back_changes_nothing_until_it_is_approved(olive, name):
    bob, event = make.member(olive, "Bob"), make.event(olive)
    make.enter(bob, event, totalling(40))
    removal.remove(olive, bob)
    joining.add_roster(olive, ["Jo"])
    phone, organiser = signed_in(bob.player), signed_in(olive.player)

    def ask():
        phone.post(f"/join/{olive.club.invite}", {"name": name})
        bob.refresh_from_db()
        assert (bob.name, bob.present) == ("Bob", False)
        assert re.search(f"Bob.*asks to come back as .{name}", text(organiser.get("/history/")))

    ask()
    organiser.post(f"{bob.get_absolute_url()}/remove")
    # As a word, since a random token in the page can hold two letters.
    assert not re.search(rf"\b{name}\b", text(organiser.get("/history/")))
    ask()
    organiser.post(f"{bob.get_absolute_url()}/approve")
    bob.refresh_from_db()
    assert (bob.active, bob.name) == (True, "Bob" if name == "Jo" else name)
    assert not olive.club.members.get(name="Jo").entries.exists()


def test_someone_on_the_roster_who_uses_the_join_link_is_put_to_the_organiser(olive):
    joining.add_roster(olive, ["Doris"])
    phone, organiser = Client(), signed_in(olive.player)
    phone.post(f"/join/{olive.club.invite}", {"name": "doris"})
    page = text(organiser.get("/history/"))
    assert re.search("says they are .Doris", page)
    assert organiser.post(re.search(r'action="([^"]+/approve[^"]*)', page)[1]).url == "/history/"
    assert opens(phone, olive.club)


def test_the_merge_list_tells_namesakes_apart(olive):
    eve = make.member(olive, "Eve")
    signed_in(eve.player)
    make.enter(eve, make.event(olive), totalling(41))
    removal.remove(olive, eve)
    joining.add_roster(olive, ["Eve"])
    page = text(signed_in(olive.player).get(olive.get_absolute_url()))
    removed, unused = sorted(re.findall(r"<option[^>]*>(.Eve.*?)</option>", page), reverse=True)
    assert re.search("Not a member now. Last used .* Last round: 41", removed)
    assert "Link not used yet. No round finished." in unused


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
