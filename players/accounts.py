"""Making guests and accounts, and proving who owns one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import authenticate, password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare

from common import text
from common.codes import digest, new_code, random_text
from common.errors import Conflict, Refusal, SignInNeeded
from common.limits import rates
from players import logins
from players.models import USERNAME_LENGTH, OneUseLink, Player

PASSWORD_LENGTH = 200


def create_guest(name: str, address: str) -> Player:
    player = Player(name=text.clean(name))
    rates.NEW_PLAYERS.spend(address)
    player.set_unusable_password()
    player.save()
    return player


def create_account(name: str, username: str, password: str, address: str) -> Player:
    player = Player(name=text.clean(name))
    rates.NEW_PLAYERS.spend(address)
    register(player, username, password)
    return player


def register(player: Player, username: str, password: str) -> None:
    """Turn a guest into an account. The record stays the same, so every round does too."""
    username = Player.normalize_username(username[: USERNAME_LENGTH * 20])
    username = text.clean(username, "username", USERNAME_LENGTH, "username")
    stamp = player.login_stamp
    _set_password(player, password)
    # The guest's other devices and open tables stay signed in.
    player.login_stamp = stamp
    player.username = username
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        player.username = None
        message = f"The username “{username}” is taken. If it is yours, sign in."
        raise Conflict("username_taken", message, field="username") from None


def lock_player(player: Player) -> None:
    """Until the transaction ends, nobody can merge or delete this player."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk).values("pk"):
        raise SignInNeeded("player_gone", "This player has just been merged or deleted.")


def set_email(player: Player, email: str) -> None:
    player.email = email
    player.save(update_fields=["email"])
    player.links.filter(purpose=OneUseLink.Purpose.RESET).delete()


def check_password(username: str, password: str, address: str, field: str | None = None) -> Player:
    with _throttled(username, address):
        player = authenticate(username=username, password=password)
        if not isinstance(player, Player):
            wrong = "That password is wrong." if field else "That username or password is wrong."
            raise Refusal("wrong_password", wrong, field=field)
        return player


def change_password(player: Player, password: str) -> None:
    """Signs every browser out; the caller signs its own in again."""
    _set_password(player, password)
    player.save(update_fields=["password", "login_stamp"])
    player.links.all().delete()
    logins.changed(player.pk)


def reset_password(player: Player, password: str) -> None:
    with transaction.atomic():
        change_password(player, password)
        sign_out_everywhere(player)


def recover(username: str, code: str, password: str, address: str) -> Player:
    """Reset a password with the recovery code, which this uses up."""
    typed = digest(re.sub(r"[\W_]", "", Player.normalize_username(code)))
    with _throttled(f"recovery {Player.normalize_username(username)}", address):
        accounts = Player.objects.filter(is_active=True)
        player = accounts.filter(username=Player.normalize_username(username)).first()
        if not (player and constant_time_compare(player.recovery_digest, typed)):
            raise Refusal("wrong_code", "That username and recovery code do not go together.")
    with transaction.atomic():
        if not accounts.filter(pk=player.pk, recovery_digest=typed).update(recovery_digest=""):
            raise Refusal("wrong_code", "That recovery code has just been used.")
        reset_password(player, password)
    return player


def new_recovery_code(player: Player) -> str:
    groups = [random_text(5) for _ in range(4)]
    player.recovery_digest = digest("".join(groups))
    player.save(update_fields=["recovery_digest"])
    return "-".join(groups)


def sign_out_everywhere(player: Player) -> None:
    """Tokens and unused links go too: whoever had the login could have made them."""
    with transaction.atomic():
        player.login_stamp = new_code()
        player.save(update_fields=["login_stamp"])
        player.tokens.all().delete()
        player.links.all().delete()
        logins.changed(player.pk)


def _set_password(player: Player, password: str) -> None:
    if len(password) > PASSWORD_LENGTH:
        message = f"A password can have at most {PASSWORD_LENGTH} characters."
        raise Refusal("too_long", message, field="password")
    if re.search("[\0\ud800-\udfff]", password):
        raise Refusal("bad_password", "That password holds a broken character.", field="password")
    try:
        password_validation.validate_password(password, player)
    except ValidationError as error:
        raise Refusal("weak_password", " ".join(error.messages), field="password") from None
    player.set_password(password)


@contextmanager
def _throttled(account: str, address: str) -> Iterator[None]:
    account = Player.normalize_username(account)
    rates.GUESSES_FROM_ADDRESS.spend(address)
    rates.GUESSES_AT_ACCOUNT.spend(account)
    yield
    rates.GUESSES_FROM_ADDRESS.refund(address)
    rates.GUESSES_AT_ACCOUNT.refund(account)
