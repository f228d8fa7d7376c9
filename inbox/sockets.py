"""Tells an open page which of its player's messages are unread, so that it can fetch them."""

import asyncio
from collections.abc import Collection
from typing import Any

import msgspec
from django.db import Error as DatabaseError
from django.urls import path

from common.background import DatabaseThread, spawn
from inbox import kinds
from inbox.models import Message
from inbox.push import subscriptions
from live import close_codes, topics
from live.sockets import GuardedSocket
from live.waiting import wait_at_most
from players.models import Player

_REREAD_EVERY = 60.0  # news can be lost

_queries = DatabaseThread("inboxes")


def _anyone_signed_in(claims: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
    return set(claims)


class InboxSocket(GuardedSocket):
    permit = _anyone_signed_in

    def load(self, **route: Any) -> int:
        assert self.login, "a socket with a permit is refused without a login"
        self._player = self.login.player_id
        if self.login.device_id:
            subscriptions.follow_language(self.login.device_id)
        return self._player

    async def opened(self) -> None:
        self._changed = asyncio.Event()
        news = topics.subscribed(kinds.topic(self._player), lambda _: self._changed.set())
        self.while_open.enter_context(news)
        self.while_open.callback(spawn(self._run()).cancel)

    async def _run(self) -> None:
        sent = None
        try:
            await _queries.run(kinds.withdraw_untrue, Player(pk=self._player))
            while not self.closed:
                self._changed.clear()
                if (unread := await _queries.run(self._unread)) != sent:
                    sent = unread
                    await self.say(msgspec.json.encode({"type": "inbox", **unread}).decode())
                await wait_at_most(self._changed, _REREAD_EVERY)
        except DatabaseError:
            await self.shut(close_codes.TRY_LATER)

    def _unread(self) -> dict[str, list[int]]:
        unread = Message.objects.unread().filter(player=self._player).order_by("-id")
        codes = dict(unread.values_list("pk", "kind"))
        asking = [pk for pk, code in codes.items() if kinds.declared[code].banner]
        return {"unread": list(codes), "asking": asking}


routes = [path("ws/v1/me/inbox", InboxSocket.as_asgi())]
