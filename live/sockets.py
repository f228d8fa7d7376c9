"""The life of every socket: let the caller in, pass on their messages within limits, and close."""

import asyncio
import itertools
import logging
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import Any, ClassVar

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import translation

from common import due
from common.background import DatabaseThread
from common.errors import NotFound, OverLimit
from common.limits import socket_counts
from live import login_checks
from live.admission import Caller, TurnedAway
from live.close_codes import LOGIN_ENDED, NOT_YOURS, TOO_BIG, TOO_MANY, TRY_LATER
from live.login_checks import Grant, Permit
from live.throttle import Throttle
from players.logins import Login

MAX_MESSAGE_BYTES = 4096
MESSAGES_A_SECOND = 100
MESSAGE_BURST = 1000
FLOOD = 2000  # refusals for speed, after which the socket closes
# A page cannot see the protocol's own pings, so it sends this and is sent it back.
HEARTBEAT = '{"type":"heartbeat"}'

_MESSAGES_A_TURN = 8  # one socket's backlog must not keep the others waiting
_SENDS_A_TURN = 10

logger = logging.getLogger(__name__)

_admissions = DatabaseThread("admissions")


class GuardedSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Subclasses give `load`, `opened` and `received`. One without a `permit` is public."""

    permit: ClassVar[Permit | None] = None

    login: Login | None = None
    grant: Grant | None = None
    closed = False
    # Whatever is put here is undone when the connection ends.
    while_open: ExitStack

    def identify(self, caller: Caller, **route: Any) -> Login | None:
        return caller.login()

    def load(self, **route: Any) -> int:
        """Read what the address names and return its id, or raise NotFound. Runs in a thread."""
        raise NotImplementedError

    async def opened(self) -> None:
        raise NotImplementedError

    async def received(self, text: str | None, too_fast: bool) -> None:
        """`text` is None for a binary message."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        caller = Caller(scope)
        await receive()
        try:
            await _admissions.run(self._admit, caller)
        except TurnedAway as refusal:
            return await self._turn_away(caller, refusal.close_code, receive)
        except NotFound:
            return await self._turn_away(caller, NOT_YOURS, receive)
        except DatabaseError:
            return await self._turn_away(caller, TRY_LATER, receive)
        player_id = self.login.player_id if self.login else None
        try:
            async with socket_counts.counted(player_id, caller.address):
                with translation.override(caller.language):
                    await self._serve(receive)
        except OverLimit:
            await self._turn_away(caller, TOO_MANY, receive)

    async def confirm_login(self) -> None:
        """Close the socket if the timer has not checked it lately and its login has ended."""
        if self.grant:
            await login_checks.check_if_overdue(self.grant)

    async def say(self, text: str) -> None:
        if not self.closed:
            try:
                await self.base_send({"type": "websocket.send", "text": text})
            except Exception:
                # Each server has its own exception for a peer that has just gone.
                self.closed = True

    async def shut(self, code: int) -> None:
        if not self.closed:
            self._mark_closed()
            if code in (TOO_BIG, TOO_MANY):
                logger.warning("Closed a %s at a limit (%s)", type(self).__name__, code)
            with suppress(OSError):
                await self.close(code)

    def _admit(self, caller: Caller) -> None:
        checked_at = time.monotonic()
        permit = type(self).permit
        route = self.scope["url_route"]["kwargs"]
        self.login = self.identify(caller, **route)
        if (permit or settings.INVITE_ONLY) and self.login is None:
            raise TurnedAway(LOGIN_ENDED)
        due.settle()
        with translation.override(caller.language):
            subject = self.load(**route)
        if self.login:
            self.grant = Grant(self.login, permit, subject, self.shut, checked_at)

    async def _turn_away(self, caller: Caller, code: int, receive: Any) -> None:
        # A page cannot see why a handshake failed, but it can read a close code.
        if caller.on_our_page or code in (TOO_MANY, TRY_LATER):
            await self.accept()
        await self.shut(code)
        while (await receive())["type"] == "websocket.receive":
            pass

    async def _serve(self, receive: Any) -> None:
        """In place of Channels' own loop, which needs Redis to be up, makes a task for every
        message and sends each through its one database thread, where a slow query stalls all."""
        self._throttle = Throttle(MESSAGES_A_SECOND, MESSAGE_BURST)
        with ExitStack() as self.while_open:
            self.while_open.callback(self._mark_closed)
            await self.accept()
            if self.grant:
                login_checks.add(self.grant)
            await self.opened()
            turns = itertools.count(1)
            while (message := await receive())["type"] == "websocket.receive":
                await self._take(message.get("text"), message.get("bytes"))
                if next(turns) % _MESSAGES_A_TURN == 0:
                    await asyncio.sleep(0)

    async def _take(self, text: str | None, binary: bytes | None) -> None:
        if self.closed:
            return None
        if len(text.encode() if text else binary or b"") > MAX_MESSAGE_BYTES:
            return await self.shut(TOO_BIG)
        too_fast = settings.RATE_LIMITS and not self._throttle.allow()
        if self._throttle.refused > FLOOD:
            return await self.shut(TOO_MANY)
        if text == HEARTBEAT:
            return await self.say(HEARTBEAT)
        await self.received(text, too_fast)

    def _mark_closed(self) -> None:
        self.closed = True
        if self.grant:
            login_checks.remove(self.grant)


async def tell(audience: Iterable[GuardedSocket], text: str) -> None:
    for count, socket in enumerate(audience, start=1):
        await socket.say(text)
        if count % _SENDS_A_TURN == 0:
            await asyncio.sleep(0)  # players' moves go between
