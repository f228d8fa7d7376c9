"""One-use links that sign a player in on another device or reset a password."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.codes import digest, new_secret
from common.errors import NotFound
from common.limits import rates
from players.models import OneUseLink, Player

LIFETIME = timedelta(hours=1)
_GONE = _("This link has been used or is over an hour old. Ask for a new one.")


def issue(
    player: Player,
    purpose: OneUseLink.Purpose,
    secret: str | None = None,
    lifetime: timedelta = LIFETIME,
) -> str:
    """A new link replaces any earlier one for the same purpose."""
    rates.NEW_SECRETS.spend(player.pk)
    secret = secret or new_secret()
    player.links.filter(purpose=purpose).delete()
    player.links.create(purpose=purpose, digest=digest(secret), expires=timezone.now() + lifetime)
    return secret


def owner(secret: str, purpose: OneUseLink.Purpose) -> Player:
    """Looking does not use the link up, since chat apps fetch every link they see."""
    link = _live(secret, purpose).select_related("player").first()
    if link is None:
        raise NotFound(str(_GONE))
    return link.player


def use(secret: str, purpose: OneUseLink.Purpose) -> Player:
    player = owner(secret, purpose)
    # Of two presses at once, only one deletes the row.
    if not _live(secret, purpose).delete()[0]:
        raise NotFound(str(_GONE))
    return player


def _live(secret: str, purpose: OneUseLink.Purpose) -> QuerySet[OneUseLink]:
    return OneUseLink.objects.filter(
        digest=digest(secret), purpose=purpose, expires__gt=timezone.now(), player__is_active=True
    )
