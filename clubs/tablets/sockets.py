"""The hand socket, which also lets a tablet in to the one round that its address names."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.urls import path

from clubs.models import Tablet
from clubs.tablets import playing, recognising, turns
from common.errors import NotFound
from live.admission import Caller
from play.sockets import HandSocket
from players import devices
from players.logins import Login


@dataclass(frozen=True, slots=True, kw_only=True)
class TabletLogin(Login):
    """Stands in for a card's owner. No other socket ever sees one."""

    tablet_id: int
    card_id: int

    @classmethod
    def valid_among(cls, logins: Collection[Any]) -> set[Login]:
        tablets = Tablet.objects.in_bulk({login.tablet_id for login in logins})
        allowed = _allowed(tablets.values(), {login.card_id for login in logins})
        return {login for login in logins if login in allowed}


def _allowed(tablets: Collection[Tablet], cards: Collection[int]) -> set[TabletLogin]:
    rounds = playing.rounds(cards).values_list("card", "card__player", "member", "member__club")
    return {
        TabletLogin(owner, tablet_id=tablet.pk, card_id=card)
        for card, owner, member, club in rounds
        for tablet in tablets
        if tablet.club_id == club and (tablet.digest or turns.whose(tablet) == member)
    }


class SharedHandSocket(HandSocket):
    def identify(self, caller: Caller, **route: Any) -> Login | None:
        if (tablet := recognising.by_token(caller.token)) is None:
            if login := caller.login():
                return login
            tablet = recognising.by_device(devices.playing_in(devices.held_in(caller.cookies)))
        if tablet is None:
            return None
        if allowed := _allowed([tablet], [route["card_id"]]):
            return allowed.pop()
        raise NotFound("This tablet may not play that round.")


routes = [path("ws/v1/rounds/<id:card_id>", SharedHandSocket.as_asgi())]
