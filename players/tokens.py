"""API tokens."""

from common import limits, text
from common.codes import digest, new_secret
from players import sockets
from players.models import Player, Token


def issue(player: Player, name: str) -> str:
    name = text.clean(name)
    limits.NEW_SECRETS.spend(player.pk)
    secret = new_secret()
    player.tokens.create(name=name, digest=digest(secret))
    return secret


def revoke(player: Player, token_id: int) -> bool:
    deleted, _ = Token.objects.filter(player=player, pk=token_id).delete()
    sockets.doubt(player.pk)
    return bool(deleted)
