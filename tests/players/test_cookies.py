"""Servers on one host share its cookies, and must leave each other's alone."""

import os
import subprocess
import sys
from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client

from players import devices
from players.models import Device
from tests.support import builders as make
from tests.support.forms import Browser
from tests.support.server import PASSWORD, ROOT

pytestmark = pytest.mark.django_db

OURS = {settings.CSRF_COOKIE_NAME, settings.MESSAGE_COOKIE_NAME, settings.PLAYING_COOKIE_NAME}
FOREIGN_KEY = "x" * 32


def cookie_names(folder):
    code = (
        "import golfsite.settings as s; print(*(v for n, v in vars(s).items() if 'KIE_NAME' in n))"
    )
    variables = os.environ | {"GOLF_DATA_DIR": str(folder), "GOLF_SECRET_KEY": "one key"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=variables, cwd=ROOT)
    return set(printed.split())


def test_a_restored_copy_beside_its_original_has_other_cookie_names(tmp_path):
    original, copy = cookie_names(tmp_path / "a"), cookie_names(tmp_path / "b")
    assert len(original | copy) == 8
    assert cookie_names(tmp_path / "a") == original


def test_only_our_own_cookies_are_ever_set_or_deleted():
    client = Client()
    for name in ("sessionid", "csrftoken", "messages", "par45-00000000-login"):
        client.cookies[name] = FOREIGN_KEY
    answers = [
        client.get("/"),
        client.post(make.course().get_absolute_url(), {"name": "Ann"}),
        client.post("/account/sign-out"),
        client.get("/account/"),
        client.post("/switch"),
    ]
    logins = {name for answer in answers for name in answer.cookies} - OURS
    assert len(logins) == 2
    assert not logins & {"sessionid", "csrftoken", "messages", "par45-00000000-login"}


@pytest.mark.parametrize("name", ["sessionid", "par45-00000000-login"])
def test_a_login_from_before_an_upgrade_or_a_restore_carries_on(name):
    guest, browser = make.guest(), Browser()
    cookies = {"par45-11111111-login": FOREIGN_KEY, name: make.login_cookie(guest)[1]}
    assert devices.login_in(cookies).player_id == guest.pk
    browser.cookies.load(cookies)
    assert browser.player() == guest
    browser.post("/switch", browser.fill("/switch"))
    assert browser.player() is None


def test_a_login_needs_no_key_and_cannot_be_read_from_the_database(settings):
    browser, page = Browser(), make.course().get_absolute_url()
    browser.post(page, browser.fill(page, name="Ann"))
    settings.SECRET_KEY = "another key altogether"
    assert browser.player().name == "Ann"
    (secret,) = (c.value for name, c in browser.cookies.items() if name.endswith("-login"))
    assert secret not in make.everything_stored()


def test_a_login_lasts_a_year_from_its_last_use_which_is_noted_with_the_device(clock):
    browser = Browser(guest := make.guest())
    iphone = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Safari/604.1"
    for _ in range(2):
        clock.shift(timedelta(days=360))
        (renewed,) = (
            cookie
            for name, cookie in browser.get("/", headers={"User-Agent": iphone}).cookies.items()
            if name.endswith("-login")
        )
        assert renewed["max-age"] == 365 * 24 * 3600
    device = Device.objects.get(player=guest)
    assert (str(device), device.last_used.year) == ("Safari on iPhone", 2028)
    clock.shift(timedelta(days=366))
    assert browser.player() is None


def test_a_planted_cookie_does_not_become_the_login_of_whoever_signs_in():
    browser, account = Browser(), make.account()
    browser.post("/new", browser.fill("/new"))
    planter = browser.as_it_is_now()
    browser.post("/signin", browser.fill("/signin", username=account.username, password=PASSWORD))
    planter.post("/new", planter.fill("/new"))
    assert (browser.player(), planter.player()) == (account, None)
