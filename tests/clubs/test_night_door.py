"""Join and play, by the big screen's code and by the club's own link."""

from datetime import timedelta

import pytest
from django.test import Client

from clubs.club import founding
from clubs.events import planning
from clubs.members import joining, removal
from clubs.models import Club
from moderation import invitations
from tests.support import builders as make
from tests.support.nights import Night, at_the_table, path_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def night(clock):
    return Night(make.club())


def asking(night):
    return {member.name: member.pk for member, _who in night.desk().context["asking"]}


def test_a_walk_in_is_at_the_table_after_one_form_by_either_link(night):
    for name, link in (("Ann", night.door), ("Bob", f"/join/{night.club.invite}")):
        assert "Join and play" in Client().get(link).text
        assert at_the_table(night.scan(name, link))
    assert night.event.entries.count() == 2


def test_the_one_attempt_starts_only_in_the_event_that_the_form_named(night):
    link = f"/join/{night.club.invite}"
    night.scan("Just joining", link, play="")
    planning.close_now(night.olive, night.event)
    assert "Join and play" not in Client().get(link).text
    other = make.event(night.olive, walk_ins=True)
    night.scan("Too late", link)
    assert night.club.active_members.count() == 3
    assert not other.entries.exists()
    assert not night.event.entries.with_card().exists()


def test_a_member_who_scans_has_one_button_and_looking_starts_nothing(night):
    phone = make.signed_in(make.member(night.olive, "Ann").player)
    page = phone.get(night.door, follow=True)
    assert (path_of(page), night.event.entries.count()) == (f"{night.url}tee", 0)
    assert "data-arrived" not in page.text
    assert at_the_table(phone.post(path_of(page), follow=True))
    assert "Continue at hole 1" in phone.get(night.door, follow=True).text


def test_only_an_organisers_screen_lets_people_in_and_never_by_the_clubs_own_link(night):
    assert night.screen().context["url"].endswith(night.door)
    assert night.club.invite not in night.door
    members = make.signed_in(make.member(night.olive, "Ann").player).get(f"{night.url}screen")
    assert members.context["url"].endswith(f"{night.url}tee")


@pytest.mark.parametrize("how", ["close", "cancel", "next day", "new link", "off", "operator"])
def test_a_photographed_code_stops_working(clock, how):
    olive = make.club()
    night = Night(olive, make.event(olive, hours=7 * 24, walk_ins=True))
    photograph = night.door
    ann = night.scan("Ann").client
    match how:
        case "close":
            planning.close_now(olive, night.event)
        case "cancel":
            planning.cancel(olive, night.event)
        case "next day":
            clock.shift(timedelta(hours=12))
            assert Client().get(photograph).status_code == 200, "it is only just past midnight"
            clock.shift(timedelta(hours=6))
            assert Client().get(night.door).status_code == 200
        case "operator":
            invitations.end(olive.player, photograph)
        case _:
            founding.reset_invite(olive, on=how == "new link")
    assert night.scan("Stranger", photograph).status_code == 404
    assert make.api(make.guest()).post(photograph.replace("join", "invites")).status_code == 404
    assert olive.club.members.count() == 2
    assert path_of(ann.get(photograph, follow=True)) == night.url


def test_knowing_the_event_is_not_knowing_its_code(night):
    for guess in (night.event.code, night.event.code + "a" * 12, night.door[6:-1]):
        assert Client().get(f"/join/{guess}").status_code == 404


@pytest.mark.parametrize("by_the_screen", [True, False])
def test_doris_on_the_roster_is_asked_about_wherever_the_organiser_is(night, by_the_screen):
    joining.add_roster(night.olive, ["Doris Day"])
    place = night.club.members.get(name="Doris Day")
    link = night.door if by_the_screen else f"/join/{night.club.invite}"
    doris = night.scan("doris day", link)
    assert "An organiser has to approve it" in doris.text
    for page in (night.desk(), night.screen(), night.client.get("/")):
        assert "says they are \u2068Doris Day" in page.text
    night.do("let-in", members=asking(night)["Doris Day"])
    assert "data-arrived" not in doris.client.get(link, follow=True).text
    onward = doris.client.get(link, follow=True, headers={"X-Refresh": "1"})
    assert "data-arrived" in onward.text
    assert at_the_table(doris.client.post(path_of(onward), follow=True))
    assert night.event.entries.get().member == place


def test_part_of_a_listed_name_is_offered_the_whole_but_only_in_the_room(night):
    joining.add_roster(night.olive, ["Doris Day", "Doris Knight", "Dorian Gray"])
    for typed, offered in (("doris", ["Doris Day", "Doris Knight"]), ("D. Day", ["Doris Day"])):
        assert [each.name for each in night.scan(typed).context["listed"]] == offered
    assert night.club.members.count() == 4
    assert at_the_table(night.scan("Dor"))
    assert at_the_table(night.scan("Doris", sure="1"))
    assert at_the_table(night.scan("Dorian", f"/join/{night.club.invite}"))


def test_the_code_is_no_way_round_approval_and_only_those_shown_are_let_in(night):
    Club.objects.update(approval=True)
    for name in ("Ann", "Bob", "Cy"):
        assert not at_the_table(night.scan(name))
    shown = asking(night)
    night.scan("Came since")
    assert night.screen().context["room"].everyone == []
    night.do("decline", members=shown["Cy"])
    night.do("let-in", members=" ".join(map(str, shown.values())))
    assert [person.name for person in night.desk().context["room"].here] == ["Ann", "Bob"]
    assert list(asking(night)) == ["Came since"]
    night.do("decline", members=shown["Ann"])
    assert night.club.members.get(name="Ann").active


def test_someone_removed_cannot_walk_back_in(night):
    phone = night.scan("Bob").client
    removal.remove(night.olive, night.club.members.get(name="Bob"))
    page = phone.post(night.door, {"name": "Bob", "play": night.event.pk}, follow=True)
    assert "An organiser has to approve it" in page.text
    assert list(asking(night)) == ["Bob"]


def test_a_latecomer_to_an_ordinary_event_is_asked_about_too(clock):
    olive = make.club()
    night = Night(olive, make.event(olive))
    clock.shift(timedelta(minutes=5))
    len_ = night.scan("Len", f"/join/{olive.club.invite}")
    assert "data-asked" in len_.text
    assert not at_the_table(len_.client.post(f"{night.url}tee", follow=True))
    admit = f"{night.url}admit/{asking(night)['Len']}"
    assert f'action="{admit}?next=/"' in night.client.get("/").text
    assert "waits to be let in" in night.client.get("/").text
    night.client.post(admit)
    assert "waits to be let in" not in night.client.get("/").text
    assert at_the_table(len_.client.post(f"{night.url}tee", follow=True))
