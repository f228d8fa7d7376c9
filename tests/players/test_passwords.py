"""Passwords, with the hashers that a real server has."""

import pytest
from django.contrib.auth import hashers
from django.test import Client

from golfsite.settings import PASSWORD_HASHERS
from players.models import Player
from tests.support import builders as make
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db

OWASP = "argon2$argon2id$v=19$m=19456,t=2,p=1$"


@pytest.fixture(autouse=True)
def real_hashers(settings):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS


@pytest.fixture
def old_account():
    player = make.account()
    player.password = hashers.PBKDF2PasswordHasher().encode(PASSWORD, "salt" * 6, iterations=10)
    player.save()
    return player


def signs_in(player, password=PASSWORD):
    form = {"username": player.username, "password": password}
    return Client().post("/signin", form).status_code == 302


def stored(player):
    return Player.objects.get(pk=player.pk).password


def test_a_new_password_is_kept_with_argon2id_at_owasps_minimum():
    Client().post("/signup", {"name": "Ann", "username": "ann", "password": PASSWORD})
    assert Player.objects.get().password.startswith(OWASP)


def test_signing_in_replaces_an_old_hash_and_signs_nobody_out(old_account):
    elsewhere = make.signed_in(old_account)
    assert not signs_in(old_account, "a guess")
    assert stored(old_account) == old_account.password
    assert signs_in(old_account)
    assert stored(old_account).startswith(OWASP)
    assert signs_in(old_account)
    assert elsewhere.get("/account/").status_code == 200


def test_replacing_an_old_hash_does_not_undo_a_change_of_password(old_account):
    Player.objects.update(password=hashers.make_password("a-different-phrase"))
    assert old_account.check_password(PASSWORD)
    assert not signs_in(old_account)
    assert signs_in(old_account, "a-different-phrase")
