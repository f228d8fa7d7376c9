"""`POST /players`, and how every other route learns who is calling."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status
from ninja.security.base import AuthBase

from common.errors import Refusal, SignInNeeded
from common.limits.addresses import address_of
from common.ui.api import answers
from players import accounts, logins, tokens
from players.models import Player
from players.visitors import visitor


def optional_caller(request: HttpRequest) -> Player | None:
    """The token's player. A login cookie is good for reading only, so there is nothing to forge."""
    header = request.headers.get("Authorization", "")
    if header.lower().startswith("bearer"):
        token = logins.find_token(header)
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
