"""A player's messages over HTTP."""

from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema

from common.errors import SignInNeeded
from common.ui.api import answers
from inbox import kinds
from inbox.push import subscriptions
from players import logins
from players.api import caller
from players.models import Player

router = Router(tags=["messages"])


class MessageOut(Schema):
    id: int
    kind: str
    text: str
    url: str
    read: bool
    at: datetime


class InboxOut(Schema):
    unread: int
    messages: list[MessageOut]


class ToMark(Schema):
    ids: list[Annotated[int, Field(ge=0, lt=2**63)]] | None = Field(default=None, max_length=500)


class Keys(Schema):
    p256dh: str = ""
    auth: str = ""


class NewSubscription(Schema):
    endpoint: str
    keys: Keys = Keys()


class PushOut(Schema):
    key: str


@router.get("/me/inbox", response=answers(InboxOut))
def read_inbox(request: HttpRequest) -> dict[str, Any]:
    """The latest 50, newest first, and any older that are unread."""
    return _describe(caller(request))


@router.post("/me/inbox/read", response=answers(InboxOut))
def mark_read(request: HttpRequest, body: ToMark = ToMark()) -> dict[str, Any]:  # noqa: B008
    """Marks those in `ids`, or else all."""
    kinds.mark_read(caller(request), body.ids)
    return _describe(caller(request))


@router.get("/me/push", response=answers(PushOut))
def push_key(request: HttpRequest) -> dict[str, str]:
    """The `applicationServerKey` that a browser needs in order to subscribe."""
    return {"key": subscriptions.public_key()}


@router.post("/me/push", response=answers(PushOut))
def subscribe(request: HttpRequest, body: NewSubscription) -> dict[str, str]:
    """Takes a browser's subscription, which lasts until this token is revoked."""
    token = logins.find_token(logins.bearer(request.headers["Authorization"]) or "")
    if token is None:
        raise SignInNeeded("bad_token", _("That token is unknown or has been revoked."))
    subscriptions.subscribe(token.player, token, body.endpoint, body.keys.p256dh, body.keys.auth)
    return push_key(request)


def _describe(player: Player) -> dict[str, Any]:
    messages = [
        {"id": note.message.pk, "read": note.message.read, "at": note.message.at}
        | {"kind": note.kind.name, "text": note.text, "url": note.url}
        for note in kinds.listed(player)
    ]
    return {"unread": sum(not message["read"] for message in messages), "messages": messages}
