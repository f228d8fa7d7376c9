"""A short code that adds a device: one use, within ten minutes."""

import re
from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.codes import digest, new_secret
from common.errors import NotFound, Refusal
from common.limits.rates import Limit
from players import links
from players.models import OneUseLink, Player

LIFETIME = timedelta(minutes=10)
GUESSES = Limit(
    "device_codes",
    60,
    gettext_lazy("Too many wrong codes from this address: the limit is %(most)s."),
    LIFETIME,
)
_LENGTH = 8  # 39 bits
_DEVICE = OneUseLink.Purpose.DEVICE


def issue(player: Player, secret: str | None = None) -> str:
    return links.issue(player, _DEVICE, (secret or new_secret())[:_LENGTH], LIFETIME)


def shown(code: str) -> str:
    return f"{code[:4]}-{code[4:]}".upper()


def live_among(player: Player, secrets: Iterable[str]) -> str | None:
    live = set(player.links.filter(expires__gt=timezone.now()).values_list("digest", flat=True))
    return next((each[:_LENGTH] for each in secrets if digest(each[:_LENGTH]) in live), None)


def check(typed: str, address: str, field: str | None = None) -> tuple[str, Player]:
    """The code as it is stored, and whose it is. A transaction's rollback would undo the count."""
    code = re.sub(r"[\W_]", "", Player.normalize_username(typed[:200]))
    GUESSES.spend(address)
    try:
        player = links.owner(code, _DEVICE)
    except NotFound:
        message = _("That code is wrong, used or over ten minutes old. Get a new one under You.")
        raise Refusal("wrong_code", message, field=field) if field else NotFound(message) from None
    GUESSES.refund(address)
    return code, player


def use(code: str) -> Player:
    return links.use(code, _DEVICE)
