"""Making guests and accounts, and proving who owns one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import authenticate, password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from common import text
from common.codes import digest, new_secret
from common.errors import Conflict, Forbidden, Refusal, SignInNeeded
from common.limits import rates
from common.people import BADGES, badge_number
from common.prepared import Prepared
from players import logins
from players.models import USERNAME_LENGTH, Devices, OneUseLink, Player

PASSWORD_LENGTH = 200
# On SQLite the transaction has the database to itself, so the next ids need no claiming.
_DRAW_IDS = {
    "postgresql": """
        SELECT nextval(pg_get_serial_sequence('players_player', 'id')) FROM generate_series(1, %s)
    """,
    "sqlite": """
        WITH RECURSIVE step (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM step WHERE n < %s)
        SELECT n + coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'players_player'), 0)
        FROM step
    """,
}


def create_guest(name: str, address: str, badge_of: int | None = None) -> Player:
    return new_guest(unsaved_player(name, address).name, badge_of)


def new_guest(name: str, badge_of: int | None = None) -> Player:
    """For a name that is clean already, and a guest whom someone else has let in.

    One who takes over a place keeps its colour and mark: `badge_of` is its id on a board.
    """
    player = Player(name=name)
    player.set_unusable_password()
    with transaction.atomic(savepoint=False):
        player.pk = _unused_id_like(badge_of) if badge_of else None
        player.save(force_insert=True)
    return player


def _unused_id_like(other: int) -> int:
    """A badge follows from an id. These are drawn from the database, so nobody else gets them."""
    with connection.cursor() as cursor:
        while True:
            cursor.execute(_DRAW_IDS[connection.vendor], [BADGES])
            # On PostgreSQL a rival may have drawn the very one, from the middle of these.
            for (drawn,) in cursor.fetchall():
                if badge_number(drawn) == badge_number(other):
                    return int(drawn)


def create_account(name: str, username: str, password: str, address: str) -> Player:
    player = unsaved_player(name, address)
    register(player, username, password)
    return player


def unsaved_player(name: str, address: str) -> Player:
    player = Player(name=text.clean(name))
    rates.NEW_PLAYERS.spend(address)
    return player


def register(player: Player, username: str, password: str) -> None:
    """Turn a guest into an account. The record stays the same, so every round does too."""
    set_credentials(player, username, password)
    save_account(player)


def set_credentials(player: Player, username: str, password: str) -> None:
    username = Player.normalize_username(username[: USERNAME_LENGTH * 20])
    username = text.clean(username, "username", USERNAME_LENGTH, "username")
    set_password(player, password)
    player.username = username


def save_account(player: Player) -> None:
    player.offered_to = None
    # A guest may have been hidden or suspended while the password was being hashed.
    changed = ["username", "password", "email", "offered_to"] if player.pk else None
    try:
        with transaction.atomic():
            player.save(update_fields=changed)
    except IntegrityError:
        message = _("The username “%(username)s” is taken. If it is yours, sign in.")
        message %= {"username": text.isolate(player.username or "")}
        player.username = None
        raise Conflict("username_taken", message, field="username") from None


def lock_player(player: Player) -> None:
    """Until the transaction ends, nobody can merge, delete or rename this player."""
    if not (found := _locked(player.pk)):
        raise SignInNeeded("player_gone", _("This player has just been merged or deleted."))
    # So that a name which was hidden a moment ago is not copied onto a new card.
    player.name, player.name_hidden = found[0]


@Prepared
def _locked(player_id: int) -> QuerySet[Player, tuple[str, bool]]:
    locked = Player.objects.select_for_update(no_key=True).filter(pk=player_id)
    return locked.values_list("name", "name_hidden")


def require_name_shown(player: Player | None) -> None:
    if player and player.name_hidden:
        message = _("Whoever runs this server has hidden this name, so it cannot be changed.")
        raise Forbidden("name_hidden", message, field="name")


def set_email(player: Player, email: str) -> None:
    player.email = email
    player.save(update_fields=["email"])
    player.links.filter(purpose=OneUseLink.Purpose.RESET).delete()


def check_password(username: str, password: str, address: str, field: str | None = None) -> Player:
    with _throttled(username, address):
        possible = len(password) <= PASSWORD_LENGTH
        player = authenticate(username=username, password=password) if possible else None
        if not isinstance(player, Player):
            if possible and _is_suspended(username, password):
                raise Forbidden("suspended", _("Whoever runs this server has suspended you."))
            wrong = (
                _("That password is wrong.") if field else _("That username or password is wrong.")
            )
            raise Refusal("wrong_password", wrong, field=field)
        return player


def save_password(player: Player) -> None:
    """Signs every browser out; the caller signs its own in again."""
    player.save(update_fields=["password"])
    sign_out(player, player.devices.all())


def reset_password(player: Player) -> None:
    with transaction.atomic():
        save_password(player)
        sign_out_everywhere(player)
        rates.GUESSES_AT_ACCOUNT.forget(player.username)


def check_recovery_code(username: str, code: str, address: str) -> Player:
    """Call outside a transaction, whose rollback would undo the count of guesses."""
    typed = digest(re.sub(r"[\W_]", "", Player.normalize_username(code)))
    with _throttled(f"recovery {Player.normalize_username(username)}", address):
        accounts = Player.objects.filter(is_active=True)
        player = accounts.filter(username=Player.normalize_username(username)).first()
        if not (player and constant_time_compare(player.recovery_digest, typed)):
            raise Refusal("wrong_code", _("That username and recovery code do not go together."))
    return player


def recover(player: Player) -> None:
    """Reset the password of a player from `check_recovery_code`, and use the code up."""
    unused = Player.objects.filter(pk=player.pk, recovery_digest=player.recovery_digest)
    with transaction.atomic():
        if not unused.update(recovery_digest=""):
            raise Refusal("wrong_code", _("That recovery code has just been used."))
        reset_password(player)


def new_recovery_code(player: Player, secret: str | None = None) -> str:
    code = as_recovery_code(secret or new_secret())
    player.recovery_digest = digest(code.replace("-", ""))
    player.save(update_fields=["recovery_digest"])
    return code


def as_recovery_code(secret: str) -> str:
    return "-".join(secret[start : start + 5] for start in range(0, 20, 5))


def sign_out_everywhere(player: Player) -> None:
    with transaction.atomic():
        sign_out(player, player.devices.all())
        player.tokens.all().delete()


def sign_out(player: Player, devices: Devices) -> None:
    """Unused links and offers go too: whoever had one of those logins could have made them."""
    with transaction.atomic():
        player.offered_to = None
        player.save(update_fields=["offered_to"])
        devices.delete()
        player.links.all().delete()
        logins.changed(player.pk)


def _is_suspended(username: str, password: str) -> bool:
    """Only someone who knows the password is told."""
    found = Player.objects.filter(username=Player.normalize_username(username), is_active=False)
    return any(player.check_password(password) for player in found)


def set_password(player: Player, password: str) -> None:
    """Does not save: hashing is slow, and belongs outside a transaction."""
    if len(password) > PASSWORD_LENGTH:
        message = _("A password can have at most %(most)s characters.") % {"most": PASSWORD_LENGTH}
        raise Refusal("too_long", message, field="password")
    if re.search("[\0\ud800-\udfff]", password):
        raise Refusal(
            "bad_password", _("That password holds a broken character."), field="password"
        )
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
