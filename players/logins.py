"""What a script or a socket presents as proof of who it is, and whether that still holds."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from common.codes import digest
from common.prepared import Prepared
from players.models import Device, Token

logins_changed = Signal()


@dataclass(frozen=True, slots=True)
class Login:
    """Either a token or a device. Any other kind is a subclass, which checks its own."""

    player_id: int
    token_id: int | None = None
    device_id: int | None = None

    @classmethod
    def valid_among(cls, logins: Collection["Login"]) -> set["Login"]:
        """At most two queries, however many logins."""
        by_token = _live_tokens([each.token_id for each in logins if each.token_id])
        by_device = _live_devices([each.device_id for each in logins if each.device_id])
        valid = {Login(player, token_id=pk) for player, pk in by_token}
        return valid | {Login(player, device_id=pk) for player, pk in by_device}


@Prepared
def _live_tokens(ids: list[int]) -> QuerySet[Token, tuple[int, int]]:
    return Token.objects.filter(pk__in=ids, player__is_active=True).values_list("player", "pk")


@Prepared
def _live_devices(ids: list[int]) -> QuerySet[Device, tuple[int, int]]:
    devices = Device.objects.filter(pk__in=ids, playing=True, player__is_active=True)
    return devices.values_list("player", "pk")


def changed(player_id: int) -> None:
    """Say that a player's logins or rights have changed, once the transaction commits."""
    transaction.on_commit(lambda: logins_changed.send(None, player_id=player_id))


def bearer(authorization: str) -> str | None:
    """The token in an Authorization header, or None if it offers none."""
    scheme, _, secret = authorization.partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def find_token(secret: str) -> Token | None:
    return _token.first(digest(secret))


@Prepared
def _token(hashed: str) -> QuerySet[Token]:
    return Token.objects.select_related("player").filter(player__is_active=True, digest=hashed)


def still_valid(logins: Collection[Login]) -> set[Login]:
    valid: set[Login] = set()
    for kind in {type(login) for login in logins}:
        valid |= kind.valid_among([login for login in logins if type(login) is kind])
    return valid
