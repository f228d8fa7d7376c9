"""Push, against a service on loopback that decrypts what it gets and checks its signature."""

import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone

from clubs.club import notices
from clubs.events import entries
from common import due
from inbox.models import Subscription
from inbox.push import sending, subscriptions, wire
from tests.support import builders as make
from tests.support import push
from tests.support.clubs import LiveClub, where_it_is_noon
from tests.support.server import Server
from tests.support.services import wait_until

MINUTE = timedelta(minutes=1)


@pytest.fixture
def service(monkeypatch):
    with push.Service() as running:
        monkeypatch.setenv(push.PORT, running.variables[push.PORT])
        yield running


class Scene:
    """Ann has turned push on, in London, at one in the afternoon."""

    def __init__(self, service, clock):
        self.clock, self.olive = clock, make.club()
        self.ann = make.member(self.olive, "Ann")
        self.phone = service.browser()
        self.client = self.turn_on(self.ann.player, self.phone)

    def turn_on(self, player, browser):
        client = make.signed_in(player)
        client.cookies["par45-zone"] = "Europe/London"
        endpoint, keys = browser.subscription.values()
        answer = client.post("/inbox/push", {"endpoint": endpoint, **keys})
        assert answer.json() == {"endpoints": [endpoint]}
        return client

    def post(self, *texts):
        for text in texts:
            notices.post(self.olive, text)
        return self.after(MINUTE)

    def after(self, wait):
        self.clock.shift(wait)
        due.tick()
        self.clock.shift(sending.GRACE)
        sending.send_due()
        return self.phone.texts


@pytest.fixture
def scene(db, service, clock):
    return Scene(service, clock)


def test_the_example_in_rfc_8291():
    secret = int.from_bytes(wire.decoded("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"))
    body = wire.encrypt(
        b"When I grow up, I want to be a watermelon",
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
        "BTBZMqHH6r4Tts7J_aSIgg",
        ec.derive_private_key(secret, ec.SECP256R1()),
        wire.decoded("DGv6ra1nlYgDCS1FRnbzlw"),
    )
    assert push.encoded(body) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS"
        "6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qu"
        "lcy4a-fN"
    )


def test_a_push_is_encrypted_signed_for_each_service_and_sent_once(scene, service, settings):
    settings.PUBLIC_URL = "https://golf.example:8443"
    laptop = service.browser("web.push.apple.com")
    key = make.api(scene.ann.player).post("/me/push", **laptop.subscription).json()["key"]
    assert scene.post("Tea") == scene.after(MINUTE) == laptop.texts == ["Heath: Tea"]
    (got,) = laptop.got
    assert (got.key, got.claims["sub"]) == (key, "https://golf.example")
    assert got.payload["url"] == scene.olive.club.get_absolute_url()
    assert 86000 < int(got.headers["TTL"]) < 86400
    assert len(got.headers["Topic"]) == 32


def test_the_longest_notice_fits(scene):
    assert scene.post("🏌" * 1000)[0].endswith("🏌…")


def test_it_is_in_the_language_of_the_device(scene):
    Subscription.objects.update(language="de")
    course = make.course()
    for player in (scene.ann.player, scene.olive.player):
        make.score(make.cards.start(course, player), [5] * 9)
    make.api(scene.olive.player).post(f"/courses/{course.code}/rematch")
    assert "Revanche" in scene.after(MINUTE)[0]


def test_calls_to_play_one_event_replace_each_other_and_die_with_it(scene):
    make.event(scene.olive, hours=4)
    scene.after(MINUTE)
    scene.after(180 * MINUTE)
    opened, closing = (each.headers for each in scene.phone.got)
    assert opened["Topic"] == closing["Topic"]
    assert 3400 < int(closing["TTL"]) < 3600


def test_what_was_read_or_withdrawn_is_not_pushed(scene):
    notices.post(scene.olive, "Tea")
    sending.send_due()
    scene.client.post("/inbox/seen", {"ids": scene.ann.player.messages.get().pk})
    entries.start(scene.ann, make.event(scene.olive))
    assert scene.after(MINUTE) == []


def test_it_waits_out_their_night_but_for_what_they_await(scene):
    scene.client.post("/inbox/choices", {"hour": "23"})
    scene.clock.move_to(datetime(2026, 10, 1, 21, tzinfo=UTC))
    assert scene.post("Tea") == []
    assert scene.after(60 * MINUTE) == ["Today’s course is waiting for you."]
    assert len(scene.after(535 * MINUTE)) == 1
    assert scene.after(5 * MINUTE)[1:] == ["Heath: Tea"]


def test_at_most_five_a_day_and_none_that_is_stale(scene):
    assert len(scene.post(*"1234567")) == 5
    assert len(scene.after(5 * 60 * MINUTE)) == 5
    assert len(scene.after(15 * 60 * MINUTE)) == 7
    notices.post(scene.olive, "Before a long stop")
    assert len(scene.after(timedelta(days=3))) == 7


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_gone_is_dropped(scene, status):
    scene.phone.answers = [(status, {})]
    assert (scene.post("Tea", "Cake"), scene.phone.requests) == ([], 1)
    assert not Subscription.objects.exists()


@pytest.mark.parametrize(("status", "as_date"), [(429, False), (429, True), (503, False)])
def test_retry_after_is_honoured_and_the_operator_sees_the_failure(scene, status, as_date):
    when = format_datetime(timezone.now() + 31 * MINUTE, usegmt=True) if as_date else "1800"
    scene.phone.answers = [(status, {"Retry-After": when})]
    assert scene.post("Tea") == scene.after(28 * MINUTE) == []
    host = make.account("Host")
    host.is_staff = True
    host.save()
    page = make.text(make.signed_in(host).get("/operator/"))
    assert (f"{status} " in page, "fcm.googleapis.com" in page) == (True, True)
    assert scene.phone.path not in page
    assert (scene.after(3 * MINUTE), sending.failures().count()) == (["Heath: Tea"], 0)


@pytest.mark.parametrize("status", [307, 403])
def test_a_refusal_is_not_repeated_and_a_redirect_is_not_followed(scene, status):
    scene.phone.answers = [(status, {"Location": scene.phone.path})]
    assert scene.post("Tea") == scene.after(60 * MINUTE) == []
    assert (scene.phone.requests, sending.failures().count()) == (1, 1)


def test_a_silent_service_is_left_alone_for_a_while(scene, service, monkeypatch):
    for number in range(9):
        scene.turn_on(make.member(scene.olive, f"Member {number}").player, service.browser())
    monkeypatch.setattr(wire, "TIMEOUT", 0.2)
    service.answering.clear()
    assert (scene.post("Tea"), sending.failures().count()) == ([], 4)
    wait_until(lambda: sum(each.requests for each in service.browsers.values()) == 4, "all four")
    monkeypatch.setattr(wire, "TIMEOUT", 10)
    service.answering.set()
    scene.after(2 * MINUTE)
    assert [each.texts for each in service.browsers.values()] == [["Heath: Tea"]] * 10


def test_a_process_killed_while_sending_loses_nothing(scene, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(wire, "post", lambda *request: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            scene.post("Tea")
    assert scene.after(MINUTE) == [], "another process must not send what is held"
    assert scene.after(sending.HELD_FOR) == ["Heath: Tea"]


def test_switching_player_stops_it_until_they_switch_back(scene):
    scene.client.post("/switch", {})
    assert scene.post("Tea") == []
    scene.client.post("/switch", {"to": scene.ann.player_id})
    assert scene.after(MINUTE) == ["Heath: Tea"]


def test_a_browser_that_lost_one_players_cookie_gets_only_the_next_players_pushes(scene):
    bob = make.member(make.club("Links"), "Bob")
    scene.turn_on(bob.player, scene.phone)
    notices.post(bob.club.members.organisers().get(), "Cake")
    assert scene.post("Tea") == ["Links: Cake"]


def test_guests_who_share_a_browser_each_keep_their_own_push(scene):
    scene.client.post("/switch", {})
    scene.turn_on(make.guest("Bob"), scene.phone)
    assert Subscription.objects.count() == 2


def test_turning_off_signing_out_revoking_and_deleting_each_stop_it(scene, service):
    ann, olive = scene.ann.player, scene.olive.player
    scene.client.post("/inbox/push", {"endpoint": scene.phone.subscription["endpoint"], "off": ""})
    scene.turn_on(olive, service.browser()).post("/switch", {})
    make.api(ann).post("/me/push", **service.browser().subscription)
    make.signed_in(ann).post(f"/account/tokens/{ann.tokens.get().pk}/revoke")
    bob = make.member(scene.olive, "Bob").player
    scene.turn_on(bob, service.browser()).post("/account/delete", {"csrfmiddlewaretoken": "x"})
    scene.post("Tea")
    assert [each.requests for each in service.browsers.values()] == [0] * 4
    assert not Subscription.objects.exists()


def test_a_player_keeps_their_ten_latest(db):
    api, browsers = make.api(make.guest()), [push.Browser() for _ in range(11)]
    for browser in (*browsers, browsers[-1]):
        api.post("/me/push", **browser.subscription)
    kept = Subscription.objects.order_by("id").values_list("endpoint", flat=True)
    assert list(kept) == [each.subscription["endpoint"] for each in browsers[1:]]


def test_any_other_endpoint_is_refused_and_never_connected_to(scene, monkeypatch):
    tried = []

    def note(address, *more):
        tried.append(address)
        raise ConnectionRefusedError

    monkeypatch.setattr(wire, "connect", note)
    monkeypatch.setattr(socket, "getaddrinfo", note)
    api, keys = make.api(scene.ann.player), scene.phone.subscription["keys"]
    for endpoint in (
        "",
        "https://push.invalid/x",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.invalid/x",
        "https://fcm.googleapis.com@push.invalid/x",
        "https://push.invalid\\@fcm.googleapis.com/x",
        "https://push.invalid/.push.apple.com/x",
        "https://push.invalid#.notify.windows.com/x",
        "https://fcm.googleapis.com/x\r\nHost: push.invalid",
        "https://fcm.googleapis.com/x\n",
        "https://fcm.googleapis.com/" + "x" * 2000,
    ):
        answer = api.post("/me/push", endpoint=endpoint, keys=keys)
        assert (answer.status_code, answer.json()["code"]) == (400, "bad_endpoint"), endpoint
    Subscription.objects.update(endpoint="https://push.invalid/x")
    scene.post("Tea")
    assert (tried, sending.failures().get().error) == ([], "Not a known push service")
    api.post("/me/push", **scene.phone.subscription)
    scene.post("Cake")
    assert tried == ["fcm.googleapis.com"]


@pytest.mark.parametrize("wrong", [{"auth": "short"}, {"p256dh": "B" * 87}, {"p256dh": "é\0"}])
def test_keys_that_could_never_work_are_refused(db, wrong):
    endpoint, keys = push.Browser().subscription.values()
    answer = make.api(make.guest()).post("/me/push", endpoint=endpoint, keys=keys | wrong)
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_keys")


def test_the_real_connection_is_https_with_a_time_limit(settings):
    unopened = push.REAL_CONNECT("push.invalid")
    assert (unopened.port, unopened.timeout, unopened.sock) == (443, 10, None)
    settings.CONTACT = "host@golf.example"
    assert subscriptions.contact() == "mailto:host@golf.example"


def test_two_restored_servers_push_an_opening_once_with_nobody_looking(service, stack, tmp_path):
    # A token's subscription keeps the server's clock, which must not be at night.
    variables, phone = service.variables | {"GOLF_TIME_ZONE": where_it_is_noon()}, service.browser()
    with Server(tmp_path / "old", **variables, **stack()) as old:
        club = LiveClub(old)
        key = club.organiser.post("/me/push", **phone.subscription)["key"]
        club.event()
        old.stop()
        old.manage("backup", tmp_path / "saved.zip")
    variables |= stack()
    first, second = (Server(tmp_path / "new", **variables) for _ in range(2))
    first.manage("restore", tmp_path / "saved.zip")
    with first, second:
        wait_until(lambda: phone.got, "the push", seconds=60)
        club.organiser.server = second
        assert len(club.organiser.get("/me/inbox")["messages"]) == 1
    assert (phone.texts, phone.got[0].key) == (["Heath: Medal is open for you to play."], key)
