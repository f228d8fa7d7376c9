"""API tokens."""

from common import text
from common.codes import digest, new_secret
from common.limits import rates
from players import logins
from players.models import Player, Token


def issue(player: Player, name: str, secret: str | None = None) -> str:
    name = text.clean(name)
    rates.NEW_SECRETS.spend(player.pk)
    secret = secret or new_secret()
    player.tokens.create(name=name, digest=digest(secret))
    return secret


def revoke(player: Player, token_id: int) -> bool:
    deleted, _ = Token.objects.filter(player=player, pk=token_id).delete()
    logins.changed(player.pk)
    return bool(deleted)
