"""Players and their devices, and how every other route learns who is calling."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status
from ninja.security.base import AuthBase

from common.errors import Refusal, SignInNeeded
from common.limits.addresses import address_of
from common.ui.api import answers
from players import accounts, device_codes, logins, tokens
from players.models import Player
from players.visitors import visitor


def optional_caller(request: HttpRequest) -> Player | None:
    """The token's player. A login cookie is good for reading only, so there is nothing to forge."""
    if (secret := logins.bearer(request.headers.get("Authorization", ""))) is not None:
        token = logins.find_token(secret)
        if token is None:
            raise SignInNeeded("bad_token", _("That token is unknown or has been revoked."))
        return token.player
    return visitor(request) if request.method == "GET" else None


class TokenRequired(AuthBase):
    openapi_type = "http"
    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> Player:
        if player := optional_caller(request):
            return player
        message = _("Send “Authorization: Bearer TOKEN”. POST /api/v1/players gives a token.")
        raise SignInNeeded("no_token", message)


def caller(request: Any) -> Player:
    """For routes behind TokenRequired, which is the default."""
    player: Player = request.auth
    return player


class NewPlayer(Schema):
    name: str
    username: str | None = None
    password: str | None = None
    # A private server asks for a link to a course, group or club, before this route is reached.
    invite: str | None = None


class PlayerOut(Schema):
    id: int
    name: str
    token: str
    recovery_code: str | None


router = Router(tags=["players"])


@router.post("/players", auth=None, response=answers(PlayerOut, 201))
def create_player(request: HttpRequest, body: NewPlayer) -> Status[PlayerOut]:
    """With a username and password an account, otherwise a guest."""
    address, recovery_code = address_of(request), None
    if body.username is None and body.password is None:
        player = accounts.create_guest(body.name, address)
    elif body.username is None or body.password is None:
        raise Refusal("required", _("An account needs both a username and a password."))
    else:
        player = accounts.create_account(body.name, body.username, body.password, address)
        recovery_code = accounts.new_recovery_code(player)
    token = tokens.issue(player, "First token")
    made = PlayerOut(id=player.pk, name=player.name, token=token, recovery_code=recovery_code)
    return Status(201, made)


class DeviceCode(Schema):
    code: str


class NewDeviceCode(DeviceCode):
    expires: datetime


class DeviceOut(Schema):
    id: int
    name: str
    token: str


@router.post("/me/device-code", response=answers(NewDeviceCode))
def make_device_code(request: HttpRequest) -> NewDeviceCode:
    """It replaces any earlier one."""
    expires = timezone.now() + device_codes.LIFETIME
    return NewDeviceCode(
        code=device_codes.shown(device_codes.issue(caller(request))), expires=expires
    )


@router.post("/devices", auth=None, response=answers(DeviceOut, 201))
def add_device(request: HttpRequest, body: DeviceCode) -> Status[DeviceOut]:
    """A new token for the player whose code it is."""
    code, _owner = device_codes.check(body.code, address_of(request))
    with transaction.atomic():
        player = device_codes.use(code)
        token = tokens.issue(player, "Device code")
    return Status(201, DeviceOut(id=player.pk, name=player.name, token=token))
