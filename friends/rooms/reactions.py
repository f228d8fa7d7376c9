"""The few things that players can say to each other. There is no free text to moderate."""

from typing import Literal

import msgspec
from django.utils.translation import gettext as _

from common.errors import Refusal

A_SECOND = 1
BURST = 5


class _Message(msgspec.Struct):
    react: Literal["clap", "fire", "wow", "ouch", "laugh"]


def topic(competition_id: int) -> str:
    return f"reactions {competition_id}"


def parse(text: str | None) -> str:
    try:
        return msgspec.json.decode(text or "", type=_Message).react
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        message = _("A reaction is one of clap, fire, wow, ouch and laugh.")
        raise Refusal("bad_message", message) from None
