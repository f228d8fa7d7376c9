"""Servers on one host share its cookies, and must leave each other's alone."""

import os
import subprocess
import sys

import pytest
from django.conf import settings
from django.test import Client

from players import logins
from tests.support import builders as make
from tests.support.forms import Browser
from tests.support.server import ROOT

pytestmark = pytest.mark.django_db

OURS = {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, settings.MESSAGE_COOKIE_NAME}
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
    assert {name for answer in answers for name in answer.cookies} == OURS


@pytest.mark.parametrize("name", ["sessionid", "par45-00000000-login"])
def test_a_login_from_before_an_upgrade_or_a_restore_carries_on(name):
    guest, browser = make.guest(), Browser()
    key = make.signed_in(guest).session.session_key
    cookies = {"par45-11111111-login": FOREIGN_KEY, name: key}
    assert logins.from_cookies(cookies).player_id == guest.pk
    browser.cookies.load(cookies)
    assert browser.player() == guest
    assert browser.cookies[settings.SESSION_COOKIE_NAME].value == key
    browser.post("/switch", browser.fill("/switch"))
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    assert browser.player() is None


def test_a_form_left_open_across_the_upgrade_still_works():
    browser, page = Browser(), make.course().get_absolute_url()
    form = browser.fill(page, name="Ann")
    browser.cookies["csrftoken"] = browser.cookies.pop(settings.CSRF_COOKIE_NAME).value
    assert browser.post(page, form).status_code == 302
