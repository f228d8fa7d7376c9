"""A player's devices, and a device's players."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from courses import cards
from players import device_codes
from tests.support import builders as make
from tests.support.builders import JsonClient, signed_in, text
from tests.support.phones import who
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db


def test_a_typed_code_adds_a_device_once_and_signs_no_other_out():
    old, new = signed_in(player := make.guest()), Client()
    code = old.post("/account/device", follow=True).context["code"]
    arrival = new.post(
        "/switch?next=/history/", {"code": f" {code.lower()} ".replace("-", " ")}
    ).url
    assert who(new) is None
    assert new.post(arrival).url == "/history/"
    assert who(new) == who(old) == player
    assert "wrong, used or over ten minutes old" in text(Client().post("/switch", {"code": code}))


@pytest.mark.parametrize("private", [False, True])
def test_a_script_trades_a_code_for_a_token_within_ten_minutes(clock, settings, private):
    settings.INVITE_ONLY = private
    script = make.api(player := make.guest())
    code = script.post("/me/device-code").json()["code"]
    added = JsonClient().post("/devices", code=code.lower().replace("-", " - ")).json()
    assert (added["id"], added["name"]) == (player.pk, "Ann")
    again = JsonClient(headers={"Authorization": f"Bearer {added['token']}"})
    late = again.post("/me/device-code").json()["code"]
    assert JsonClient().post("/devices", code=code).status_code == 404
    clock.shift(timedelta(minutes=10, seconds=1))
    assert JsonClient().post("/devices", code=late).status_code == 404


def test_guesses_at_a_code_are_limited():
    code = device_codes.issue(make.guest())
    for guess in range(device_codes.GUESSES.most):
        assert JsonClient().post("/devices", code=str(guess)).status_code == 404
    assert Client().get(f"/device/{code}").status_code == 429


def test_any_other_device_is_signed_out_from_you():
    player = make.guest()
    here, lost = signed_in(player), signed_in(player)
    (sign_out,) = re.findall(r'action="(/account/devices/[^"]+)', text(here.get("/account/")))
    assert signed_in(make.guest()).post(sign_out).status_code == 404
    here.post(sign_out)
    assert (who(here), who(lost)) == (player, None)


def test_a_parent_who_signs_in_and_out_leaves_the_child_one_tap_away():
    child, parent = make.guest("Kid"), make.account("Parent")
    cards.start(make.course(), child)
    phone = signed_in(child)
    phone.post("/signin", {"username": parent.username, "password": PASSWORD})
    phone.post("/switch")
    assert re.findall(r'name="to" value="(\d+)"', text(phone.get("/switch"))) == [str(child.pk)]
    phone.post("/switch", {"to": parent.pk})
    assert who(phone) is None
    phone.post("/switch", {"to": child.pk})
    assert who(phone) == child
    assert not parent.offered_guests.exists()


def test_typing_a_remembered_name_never_makes_a_second_player():
    tablet = signed_in(tom := make.guest("Tom"))
    group = make.api(tom).post("/groups", name="The Lees").json()
    tablet.post("/switch")
    assert "Who is playing?</a>" in text(tablet.get("/"))
    assert "already plays on this device" in text(
        tablet.post("/learn/ladder", {"name": " tom", "level": 1})
    )
    assert who(tablet) is None
    question = tablet.post(f"/g/{group['invite']}", {"name": "tom"}).url
    tablet.post(question)
    assert who(tablet) == tom


@pytest.mark.parametrize("page", ["", "/", "/groups/{code}/", "/learn/"])
def test_someone_new_on_a_familys_device_is_led_to_its_group(page):
    tablet = signed_in(tom := make.guest("Tom"))
    group = make.api(tom).post("/groups", name="The Lees").json()
    shown = text(tablet.get("/switch", {"next": page.format(**group)} if page else {}))
    assert (f'formaction="?next=/g/{group["invite"]}"' in shown) == (page != "/learn/")


def test_a_guest_is_remembered_until_they_say_forget_me_here():
    tablet, page = Client(), make.course().get_absolute_url()
    for name in ("Amy", "Ben"):
        tablet.post("/switch")
        tablet.post(page, {"name": name})
    assert "no way back" in text(tablet.get("/switch/forget"))
    tablet.post("/switch/forget")
    assert [each.player.name for each in tablet.get("/switch").context["others"]] == ["Amy"]
    stranger = Client()
    stranger.post("/switch", {"to": tablet.get("/switch").context["others"][0].player_id})
    assert (who(tablet), who(stranger)) == (None, None)


def test_a_remembered_guest_who_makes_an_account_elsewhere_needs_its_password():
    tablet = signed_in(player := make.guest())
    tablet.post("/switch")
    signed_in(player).post("/signup", {"username": "ann", "password": PASSWORD})
    tablet.post("/switch", {"to": player.pk})
    assert who(tablet) is None
