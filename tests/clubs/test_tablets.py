"""The club tablet: who is on it, whose turn it is, and what becomes of its rounds."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import InvalidStatus

from clubs.events import entries
from clubs.members import joining, merging, removal, slips
from clubs.models import Entry, Tablet, TabletPass
from clubs.night import door, running
from clubs.tablets import managing, playing
from courses import cards
from courses.models import Competition
from friends.groups import membership
from moderation import actions
from players.models import Device, Player
from tests.support import builders as make
from tests.support.clubs import LiveClub
from tests.support.server import PASSWORD, Script, close_code, receive

pytestmark = pytest.mark.django_db


@pytest.fixture
def olive():
    organiser = make.club()
    joining.add_roster(organiser, ["Alan", "Betty"])
    return organiser


def named(olive, name):
    return olive.club.active_members.get(name=name)


def script(olive, *members):
    made = make.api(olive.player).post(
        f"/clubs/{olive.club.code}/tablets", players=[member.entrant for member in members]
    )
    assert made.status_code == 201
    return make.JsonClient(headers={"Authorization": f"Bearer {made.json()['token']}"})


def names(tablet):
    return [player["name"] for player in tablet.get("/tablet").json()["players"]]


def browser(olive, client=None):
    client = make.sign_in(client or Client(headers={"Accept": "text/html"}), olive.player)
    assert client.post(f"/clubs/{olive.club.code}/tablets/new").url == "/tablet/"
    return client


def tee_off(tablet, member, event):
    tablet.post(f"/tablet/members/{member.pk}/")
    return tablet.post(f"/tablet/members/{member.pk}/events/{event.code}").url


def remember(client, guest):
    make.sign_in(client, guest)
    guest.devices.update(playing=False)
    return client


def test_someone_waits_at_it_for_a_start_together(olive):
    event, alan, tablet = running.start(olive), named(olive, "Alan"), browser(olive)
    running.hold(olive, event)
    assert "Everyone starts together" in tablet.get("/tablet/").text
    turn = tee_off(tablet, alan, event)
    assert "You are in" in tablet.get(turn).text
    assert (door.arrived(event), event.entries.count()) == ([alan], 0)
    Competition.objects.update(opens=F("opens") - timedelta(hours=3), together=False)
    used = Tablet.objects.get().last_used
    assert ">Play</button>" in tablet.get(turn, headers={"X-Refresh": "1"}).text
    assert Tablet.objects.get().last_used == used
    assert "/rounds/" in tee_off(tablet, alan, event)


def test_it_lists_those_without_a_device_and_those_added(olive):
    cy, di = make.member(olive, "Cy"), make.member(olive, "Di")
    event, tablet = make.event(olive), script(olive, cy)
    make.event(make.club("Dunes"))
    assert names(tablet) == ["Alan", "Betty", "Cy"]
    assert [(e["code"], e["deals"]) for e in tablet.get("/tablet").json()["events"]] == [
        (event.code, None)
    ]
    for stranger in (di.player_id, -di.pk, 0, 10**30):
        assert tablet.post("/tablet/rounds", event=event.code, player=stranger).status_code == 404
    managing.take_off(olive, cy)
    removal.remove(olive, named(olive, "Betty"))
    assert names(tablet) == ["Alan"]


def test_it_plays_nothing_of_another_clubs(olive):
    other = make.club("Dunes")
    joining.add_roster(other, ["Zed"])
    tablet, theirs = script(olive), make.event(other)
    for event, member in ((theirs, named(olive, "Alan")), (make.event(olive), named(other, "Zed"))):
        refused = tablet.post("/tablet/rounds", event=event.code, player=member.entrant)
        assert refused.status_code == 404
    assert tablet.get(f"/events/{theirs.code}/leaderboard").status_code == 404


def test_a_slip_used_afterwards_brings_the_round_and_no_second_attempt(olive):
    alan, event, tablet = named(olive, "Alan"), make.event(olive), script(olive)
    started = [tablet.post("/tablet/rounds", event=event.code, player=-alan.pk) for _ in range(2)]
    assert started[0].json() == started[1].json()
    card = make.play(event.competition.cards.get())
    assert names(tablet) == ["Alan", "Betty"]
    again = tablet.post("/tablet/rounds", event=event.code, player=card.player_id)
    assert (again.status_code, again.json()["code"]) == (409, "one_attempt")
    assert alan in slips.newest(olive.club)

    phone = Client()
    phone.post(f"/member/{alan.link}")
    assert names(tablet) == ["Betty"]
    page = make.text(phone.get(f"/rounds/{card.pk}/card"))
    assert f"You went round in {card.total}" in page
    assert "Played on the club tablet." in page
    assert "one attempt" in make.text(phone.post(event.get_absolute_url(), follow=True))
    assert event.competition.cards.count() == 1


def test_a_round_begun_on_a_phone_carries_on_and_only_then_is_marked(olive):
    cy = make.member(olive, "Cy")
    event, tablet = make.event(olive), script(olive, cy)
    card = entries.start(cy, event)
    assert not playing.rounds([card.pk])
    assert (
        tablet.post("/tablet/rounds", event=event.code, player=cy.entrant).json()["id"] == card.pk
    )
    assert Entry.objects.get().on_tablet


def test_a_refused_round_leaves_no_player_behind(olive):
    event, tablet = make.event(olive), script(olive)
    joining.add_roster(olive, ["Late"])
    refused = tablet.post("/tablet/rounds", event=event.code, player=named(olive, "Late").entrant)
    assert refused.json()["code"] == "approval_needed"
    assert list(Player.objects.all()) == [olive.player]


def test_a_round_goes_on_after_its_name_is_merged_into_another_on_the_roster(olive):
    event, alan, betty = make.event(olive), named(olive, "Alan"), named(olive, "Betty")
    card = make.play(playing.start(alan, event), holes=1)
    merging.merge(olive, betty, alan)
    assert playing.start(betty, event) == card
    assert playing.rounds([card.pk]).get().member == betty


def test_two_members_who_were_both_added_to_it_can_be_merged(olive):
    ann, annie = make.member(olive, "Ann"), make.member(olive, "Annie")
    for member in (ann, annie):
        TabletPass.objects.create(member=member)
    merging.merge(olive, ann, annie)
    assert [each.name for each in playing.listed(olive.club)] == ["Alan", "Ann", "Betty"]


def test_a_suspended_player_is_not_listed(olive):
    cy = make.member(olive, "Cy")
    tablet = script(olive, cy)
    Player.objects.filter(pk=cy.player_id).update(is_active=False)
    assert names(tablet) == ["Alan", "Betty"]


def test_it_works_on_a_private_server(olive, settings):
    settings.INVITE_ONLY = True
    event, alan = make.event(olive), named(olive, "Alan")
    tablet, page = script(olive), browser(olive)
    assert tablet.post("/tablet/rounds", event=event.code, player=alan.entrant).status_code == 200
    assert tablet.get("/me/rounds").status_code == 401
    assert page.get(tee_off(page, alan, event)).status_code == 200
    assert page.get(f"/api/v1/events/{event.code}/leaderboard").status_code == 401


def test_a_browser_that_becomes_one_holds_nobodys_login(olive):
    client, gran = Client(headers={"Accept": "text/html"}), make.guest("Gran")
    remember(remember(client, gran), make.member(olive, "Cy").player)
    make.signed_in(gran)
    tablet = browser(olive, client)
    assert sorted(Device.objects.values_list("player__name", flat=True), key=str) == ["Gran", None]
    assert "Cy" in make.text(tablet.get("/tablet/"))
    for path in ("/", "/account/", "/signin", f"/member/{named(olive, 'Alan').link}"):
        assert tablet.get(path).url == "/tablet/"


@pytest.mark.parametrize("has", ["no place", "another round", "a group", "a course"])
def test_it_will_not_lock_a_guest_out_of_their_only_device(olive, has):
    gran = make.guest("Gran")
    if has != "no place":
        make.member(olive, "Gran", gran)
    if has == "another round":
        cards.start(make.course(), gran)
    elif has == "a group":
        membership.create(gran, "The Lees")
    elif has == "a course":
        make.course(creator=gran)
    client = make.sign_in(remember(Client(), gran), olive.player)
    page = make.text(client.post(f"/clubs/{olive.club.code}/tablets/new", follow=True))
    assert re.search("the only way in for [^.]*Gran", page)
    assert (Tablet.objects.count(), gran.devices.count(), olive.player.devices.count()) == (0, 1, 1)


@pytest.mark.parametrize("then", ["the list", "another name", "another turn", "idle"])
def test_a_round_is_shown_only_in_its_members_turn(olive, then):
    event, tablet, betty = make.event(olive), browser(olive), named(olive, "Betty")
    table = tee_off(tablet, named(olive, "Alan"), event)
    tablet.get("/tablet/", headers={"X-Refresh": "1"})
    assert tablet.get("/account/", headers={"Accept": "*/*"}).status_code == 403
    assert tablet.get(table).status_code == 200
    if then == "idle":
        Tablet.objects.update(last_used=F("last_used") - timedelta(seconds=151))
    elif then == "another turn":
        tee_off(tablet, betty, event)
        card = table.rpartition("/")[2]
        assert tablet.get(f"/tablet/members/{betty.pk}/rounds/{card}").status_code == 404
    else:
        tablet.get("/tablet/" if then == "the list" else f"/tablet/members/{betty.pk}/")
    assert tablet.get(table).url == "/tablet/"
    assert tee_off(tablet, named(olive, "Alan"), event) == table


def test_only_an_organisers_password_takes_the_device_back(olive):
    cy, tablet = make.member(olive, "Cy", make.account("Cy")), browser(olive)
    tried = tablet.post("/tablet/organiser", {"username": cy.player.username, "password": PASSWORD})
    assert "Only one of the club’s organisers" in make.text(tried)
    assert Tablet.objects.exists()
    login = {"username": olive.player.username, "password": PASSWORD}
    assert tablet.post("/tablet/organiser", login, follow=True).context["me"] == olive
    assert not Tablet.objects.exists()
    assert "not a club tablet now" in make.text(tablet.get("/tablet/"))


def test_the_list_takes_no_more_queries_for_more_names(olive):
    make.event(olive)
    tablet, counts = browser(olive), []
    for more in ([], [f"Member {n}" for n in range(40)]):
        joining.add_roster(olive, more)
        tablet.get("/tablet/")
        with CaptureQueriesContext(connection) as queries:
            tablet.get("/tablet/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_its_socket_plays_a_round_until_the_tablet_is_ended(server):
    club = LiveClub(server)
    ann, bob, event = club.member("Ann"), club.member("Bob"), club.event()
    made = club.organiser.post(f"/clubs/{club.code}/tablets", players=[ann.id])
    tablet = Script(server, None, made["token"])
    with pytest.raises(InvalidStatus), tablet.table(bob.start(event, "events")):
        pass
    round_id = tablet.post("/tablet/rounds", event=event, player=ann.id)["id"]
    with tablet.table(round_id) as table:
        scores = table.play_holes(1, "queens")["scores"]
        club.organiser.browser().submit(f"/clubs/{club.code}/tablets/{made['id']}/end")
        assert close_code(table.socket) == 4401
    assert tablet.request("GET", "/tablet").json()["code"] == "bad_token"
    with ann.socket(f"/ws/v1/rounds/{round_id}") as socket:
        assert receive(socket)["scores"] == scores


def test_taps_at_once_on_a_roster_name_start_one_round(server):
    club = LiveClub(server)
    club.organiser.browser().submit(f"/clubs/{club.code}/roster", names="Alan", confirmed="1")
    event = club.event()
    tablet = Script(server, None, club.organiser.post(f"/clubs/{club.code}/tablets")["token"])
    (alan,) = tablet.get("/tablet")["players"]
    with ThreadPoolExecutor(6) as pool:
        body = {"event": event, "player": alan["id"]}
        started = list(pool.map(lambda _: tablet.post("/tablet/rounds", **body)["id"], range(6)))
    assert len(set(started)) == 1


def test_a_suspended_organisers_tablets_do_not_keep_them_in_a_private_server(olive, settings):
    settings.INVITE_ONLY = True
    token, tablet = script(olive), browser(olive)
    assert (token.get("/tablet").status_code, tablet.get("/tablet/").status_code) == (200, 200)
    actions.act(make.account("Host"), actions.Kind.SUSPEND, olive.player)
    assert (token.get("/tablet").status_code, tablet.get("/tablet/").status_code) == (401, 302)
