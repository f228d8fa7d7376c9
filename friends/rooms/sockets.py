"""The room socket, and the addresses of both sockets."""

from typing import Any

from django.urls import path

from common.errors import Refusal
from courses import competitions
from friends.rooms import reactions, room
from friends.rooms.watch_socket import WatchSocket
from live import close_codes
from live.sockets import GuardedSocket
from play import progress
from play.protocol import encode


class RoomSocket(GuardedSocket):
    """Open to anyone with the course's link, as its board is."""

    def load(self, **route: Any) -> int:
        competition = competitions.find(route["code"])
        self._player = self.login.player_id if self.login else None
        self._key = (competition.pk, self._player if competition.policy.group_mates_only else None)
        return competition.pk

    async def opened(self) -> None:
        self._room = room.find(self._key)
        if self._room.full:
            return await self.shut(close_codes.TOO_MANY)
        greeted = self.while_open.enter_context(self._room.entered(self))
        if self._player:
            self.while_open.enter_context(progress.attending(self._key[0], self._player))
        await greeted.wait()

    async def received(self, text: str | None, too_fast: bool) -> None:
        # Reactions have a limit of their own, far below that on messages.
        try:
            self._room.react(self._player, reactions.parse(text))
        except Refusal as refusal:
            await self.say(
                encode({"type": "refused", "code": refusal.code, "message": refusal.message})
            )


routes = [
    path("ws/v1/courses/<code:code>/room", RoomSocket.as_asgi()),
    path("ws/v1/rounds/<id:card_id>/watch", WatchSocket.as_asgi()),
]
