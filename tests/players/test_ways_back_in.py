import html
import re

import pytest
from django.db import OperationalError
from django.test import Client

from players import accounts, links
from players.models import Device, OneUseLink
from tests.support import builders as make
from tests.support.builders import text
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "a-different-phrase"


def link(response, words):
    return html.unescape(re.search(rf'href="([^"]+)"[^>]*>{words}', text(response))[1])


def test_a_recovery_ends_a_lock_out():
    code = accounts.new_recovery_code(make.account(username="ann"))
    for _ in range(10):
        Client().post("/signin", {"username": "Ann", "password": "guess"})
    Client().post("/recover", {"username": "ann", "code": code, "password": NEW_PASSWORD})
    signed_in = Client().post("/signin", {"username": "ann", "password": NEW_PASSWORD})
    assert signed_in.status_code == 302


def test_a_forgotten_password_remembers_where_the_player_was_going(settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    player, client = make.account(username="ann"), Client()
    accounts.set_email(player, "ann@example.org")
    recover = link(client.get("/signin?next=/history/"), "Forgotten")
    client.post(link(client.get(recover), "Reset by e-mail"), {"username": "ann"})
    mailed = re.search(r"/reset/\S+", mailoutbox[0].body)[0]
    assert Client().post(mailed, {"password": NEW_PASSWORD}).url == "/history/"
    form = {"username": "ann", "code": accounts.new_recovery_code(player), "password": PASSWORD}
    page = client.post(recover, form, follow=True).content.decode()
    assert client.post(re.search(r'action="(/account/seen[^"]+)', page)[1]).url == "/history/"


@pytest.mark.parametrize(
    ("given", "sender"),
    [
        ({}, "golf@mail.example.org"),
        ({"PUBLIC_URL": "https://golf.example.org"}, "golf@golf.example.org"),
        ({"PUBLIC_URL": "http://[::1]", "EMAIL_HOST_USER": "me@example.org"}, "me@example.org"),
        ({"PUBLIC_URL": "http://10.0.0.1", "EMAIL_HOST": "::1"}, "golf@localhost"),
        ({"DEFAULT_FROM_EMAIL": "club@example.org"}, "club@example.org"),
    ],
)
def test_reset_mail_never_comes_from_a_bare_address(settings, mailoutbox, given, sender):
    for name, value in ({"EMAIL_HOST": "mail.example.org"} | given).items():
        setattr(settings, name, value)
    accounts.set_email(make.account(username="ann"), "ann@example.org")
    Client().post("/recover/mail", {"username": "ann"})
    assert mailoutbox[0].from_email == sender


@pytest.mark.parametrize("way", ["signup", "recover", "device", "reset"])
def test_a_way_in_is_not_used_up_by_a_login_that_could_not_be_saved(monkeypatch, way):
    player, client = make.account(username="ann"), Client()
    form = {"name": "Bob", "username": "bob", "password": NEW_PASSWORD}
    path = f"/{way}"
    if way == "recover":
        form |= {"username": "ann", "code": accounts.new_recovery_code(player)}
    elif way != "signup":
        path += f"/{links.issue(player, OneUseLink.Purpose(way))}"

    def busy(device, **options):
        raise OperationalError("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(Device, "save", busy)
        assert client.post(path, form).status_code == 503
    client.post(path, form)
    assert client.get("/account/").status_code == 200


@pytest.mark.parametrize("words", ["Download CSV", "Download JSON"])
def test_a_download_after_the_login_has_ended_leads_to_signing_in(words):
    client = make.signed_in(make.account())
    download = link(client.get("/account/"), words)
    assert client.get(download)["Content-Disposition"].startswith("attachment")
    client.post("/switch")
    assert client.get(download).url.startswith("/signin?next=")
