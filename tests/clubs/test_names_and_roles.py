from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from clubs.club import founding
from clubs.members import joining, names, removal, roles
from common.errors import Conflict, Forbidden, Refusal
from common.text import name_key
from identity import changes, lost_phones
from players import accounts
from tests.clubs.test_log import read
from tests.support import builders as make
from tests.support import phones, roster
from tests.support.builders import signed_in, text, totalling
from tests.support.forms import Browser
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def olive(clock):
    return make.club()


def organisers(club):
    return sorted(member.name for member in club.members.organisers())


def act(organiser, member, action):
    return signed_in(organiser.player).post(f"{member.get_absolute_url()}/{action}", follow=True)


def require_approval(olive):
    founding.configure(olive, "Heath", "UTC", approval=True, rules="queens", undo="fair")


@pytest.mark.parametrize("name", ["AIan Hill", "\u0410lan Hill", "Alan Hill\u034f"])
def test_a_look_alike_gets_in_by_no_door(olive, name):
    make.member(olive, "Alan Hill")
    page = Client().post(f"/join/{olive.club.invite}", {"name": name}, follow=True)
    assert "<bdi>Alan Hill</bdi> plays here already" in text(page)
    with pytest.raises(Conflict):
        names.rename(olive, olive, name)
    assert joining.add_roster(olive, [name]) == 0
    with pytest.raises(Refusal, match="also on row 1"):
        roster.from_text(f"Alan Hill\n{name}")


def test_look_alikes_from_before_keep_their_names(olive):
    make.member(olive, "Alan Hill")
    old = olive.club.members.create(name="AIan Hill", name_key=name_key("AIan Hill"))
    names.rename(olive, old, "AIan HILL")
    removal.remove(olive, old)
    removal.restore(olive, old)
    assert (old.active, old.name) == (True, "AIan HILL")


def test_a_change_of_case_cannot_make_a_look_alike(olive):
    make.member(olive, "Alan")
    with pytest.raises(Conflict):
        names.rename(olive, make.member(olive, "Aian"), "AIan")


def test_renaming_the_club_or_any_member_is_logged(olive):
    gone = make.member(olive, "Gone")
    removal.remove(olive, gone)
    require_approval(olive)
    organiser = signed_in(olive.player)
    for member in (gone, make.member(olive, "Waiting")):
        assert 'name="name"' in text(organiser.get(member.get_absolute_url()))
        organiser.post(member.get_absolute_url(), {"name": f"{member.name} Away"})
        assert read(olive)[0] == f"Olive renamed {member.name} Away, who was {member.name}"
    founding.configure(olive, "Dunes", "UTC", approval=True, rules="queens", undo="fair")
    assert read(olive)[0] == "Olive renamed the club from Heath to Dunes"


def test_a_removed_member_is_listed_and_restored_with_their_device_and_results(olive):
    gus = make.member(olive, "Gus")
    make.enter(gus, make.event(olive), totalling(40))
    assert f"/{gus.pk}/restore" in text(act(olive, gus, "remove"))
    namesake = make.member(olive, "Gus")
    assert "Rename one of the two" in text(act(olive, gus, "restore"))
    names.rename(olive, namesake, "Gus B")
    assert f"/{gus.pk}/restore" not in text(act(olive, gus, "restore"))
    assert signed_in(gus.player).get(olive.club.get_absolute_url()).status_code == 200
    assert (gus.entries.count(), read(olive)[0]) == (1, "Olive restored Gus to the club")


def test_a_restored_roster_name_gets_a_new_slip_and_a_leaver_is_not_pulled_back(olive):
    joining.add_roster(olive, ["Ann"])
    ann, gus = olive.club.members.get(name="Ann"), make.member(olive, "Gus")
    removal.remove(olive, ann)
    removal.restore(olive, ann)
    assert lost_phones.use(ann.link, None).memberships.get() == ann
    removal.remove(gus, gus)
    with pytest.raises(Conflict, match="Only someone who was removed"):
        removal.restore(olive, gus)


def test_a_declined_applicant_is_told_and_must_ask_again(olive):
    require_approval(olive)
    gus = make.member(olive, "Gus")
    act(olive, gus, "remove")
    for path in ("/clubs/", f"/join/{olive.club.invite}"):
        assert "Your request to join was declined." in text(signed_in(gus.player).get(path))
    founding.configure(olive, "Heath", "UTC", approval=False, rules="queens", undo="fair")
    assert make.member(olive, "Gus", gus.player).status == "pending"


def test_slips_are_for_everyone_not_yet_in_or_for_the_newest_only(olive, clock):
    organiser, club = signed_in(olive.player), olive.club.get_absolute_url()
    for listed in ("Ann\nBob", "Bob\nCy"):
        clock.shift(timedelta(seconds=1))
        page = organiser.post(f"{club}roster", {"names": listed, "confirmed": "1"}, follow=True)
    assert [member.name for member, _ in page.context["slips"]] == ["Cy"]
    assert "1 name was already in the club" in text(page)
    page = organiser.get(f"{club}slips")
    assert [member.name for member, _ in page.context["slips"]] == ["Ann", "Bob", "Cy"]
    assert page.context["text"].startswith("\u2068Ann\u2069: http")


def test_when_the_only_organiser_is_deleted_a_guest_takes_over_if_no_account_can(olive, clock):
    joining.add_roster(olive, ["Listed"])
    gus = make.member(olive, "Gus")
    clock.shift(timedelta(days=1))
    make.member(olive, "Hal")
    pat = make.member(olive, "Pat", make.account())
    changes.delete(olive.player)
    assert organisers(olive.club) == ["Pat"]
    changes.delete(pat.player)
    assert organisers(olive.club) == ["Gus"]
    assert "you now run this club" in text(signed_in(gus.player).get(olive.club.get_absolute_url()))
    removal.remove(gus, gus)
    assert organisers(olive.club) == ["Hal"]


def test_with_nobody_in_it_the_first_to_use_a_slip_takes_over(olive):
    joining.add_roster(olive, ["Ann"])
    invite = olive.club.invite
    changes.delete(olive.player)
    assert Client().get(f"/join/{invite}").status_code == 404
    lost_phones.use(olive.club.members.get(name="Ann").link, None)
    assert organisers(olive.club) == ["Ann"]


def test_no_other_way_takes_the_last_organiser(olive):
    gus = make.member(olive, "Gus")
    olive.organiser = False
    with pytest.raises(ValidationError, match="needs an organiser"):
        olive.clean()
    changes.delete(olive.player)
    with pytest.raises(Forbidden, match="cannot vouch"):
        phones.lost_link(gus, gus, shut_out=True)
    gus.refresh_from_db()
    changes.merge(gus.player, make.account())
    assert organisers(olive.club) == ["Gus"]


def test_a_guest_is_invited_makes_an_account_and_becomes_an_organiser(olive):
    gus, home = make.member(olive, "Gus"), olive.club.get_absolute_url()
    with pytest.raises(Forbidden, match="no longer open"):
        roles.answer_invitation(gus, True)
    act(olive, gus, "invite")
    phone = signed_in(gus.player)
    assert "needs an account" in text(phone.post(f"{home}invitation", follow=True))
    accounts.register(gus.player, "gus", PASSWORD)
    assert "Become an organiser" in text(phone.get(home))
    phone.post(f"{home}invitation")
    assert organisers(olive.club) == ["Gus", "Olive"]


@pytest.mark.parametrize("how", ["withdrawn", "refused", "new device", "removed"])
def test_an_invitation_ends(olive, how):
    gus = make.member(olive, "Gus")
    roles.invite(olive, gus, True)
    if how == "withdrawn":
        act(olive, gus, "uninvite")
    elif how == "refused":
        signed_in(gus.player).post(f"{olive.club.get_absolute_url()}invitation", {"refuse": "1"})
    elif how == "new device":
        phones.new_phone(olive, gus, make.account())
    else:
        removal.remove(olive, gus)
        removal.restore(olive, gus)
    with pytest.raises(Forbidden, match="no longer open"):
        roles.answer_invitation(gus, True)


def test_the_founder_hands_the_club_over_and_can_then_leave(olive):
    assert "needs an account" in text(act(olive, make.member(olive, "Gus"), "handover"))
    assert act(olive, make.member(olive, "Pat", make.account()), "handover").status_code == 200
    assert (organisers(olive.club), read(olive)[0]) == (
        ["Pat"],
        "Olive handed the club over to Pat",
    )
    removal.remove(olive, olive)


def test_founding_a_club_twice_running_founds_one():
    player = make.account()
    browser = Browser(player)
    for _ in range(2):
        browser.post("/clubs/new", browser.fill("/clubs/new", name="Heath", time_zone="UTC"))
    assert player.memberships.count() == 1
