"""What every socket shares: who is calling, from which page, how fast, and for how much longer."""

import asyncio
import itertools
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, ClassVar
from urllib.parse import urlsplit

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.dispatch import receiver
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from common.background import DatabaseThread, Repeating, spawn
from common.errors import NotFound, OverLimit
from common.limits import socket_counts
from common.limits.addresses import client_address
from players import logins
from players.logins import Login

LOGIN_ENDED = 4401
NOT_YOURS = 4404
TOO_BIG = 4413
TOO_MANY = 4429
TRY_LATER = 4503

MAX_MESSAGE_BYTES = 4096
MESSAGES_A_SECOND = 100
MESSAGE_BURST = 1000
FLOOD = 2000  # refusals for speed, after which the socket closes

_MESSAGES_A_TURN = 8  # one socket's backlog must not keep the others waiting
_CHECK_EVERY = 3.0
_TRUSTED_FOR = 6.0
_CHECKS_A_BATCH = 200  # few enough not to hold the interpreter for long
_BETWEEN_BATCHES = 0.04  # for the moves that one batch held up to be answered before the next

# Given (player id, subject id) pairs, returns those where the player may still see the subject.
Permit = Callable[[Collection[tuple[int, int]]], set[tuple[int, int]]]

logger = logging.getLogger(__name__)

_open: set["GuardedSocket"] = set()
_admissions = DatabaseThread("admissions")
_checks = DatabaseThread("logins")
_checking: asyncio.Task[None] | None = None


class GuardedSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Subclasses give `load`, `opened` and `received`. One without a `permit` is public."""

    permit: ClassVar[Permit | None] = None

    login: Login | None = None
    subject = 0
    checked_at = 0.0
    changed_at = 0.0
    closed = False

    def load(self, **route: Any) -> int:
        """Read what the address names and return its id, or raise NotFound. Runs in a thread."""
        raise NotImplementedError

    async def opened(self) -> None:
        raise NotImplementedError

    async def received(self, text: str | None, too_fast: bool) -> None:
        """`text` is None for a binary message."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {
            name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]
        }
        self._from_page = _is_our_page(headers)
        self._allowance, self._allowance_at = float(MESSAGE_BURST), time.monotonic()
        self._refused = 0
        try:
            self._refusal = await _admissions.run(self._admit, headers, scope)
        except NotFound:
            self._refusal = NOT_YOURS
        except DatabaseError:
            self._refusal = TRY_LATER
        if self._refusal is None:
            peer = (scope.get("client") or [""])[0]
            address = client_address(peer, headers.get("x-forwarded-for", ""))
            player_id = self.login.player_id if self.login else None
            try:
                async with socket_counts.counted(player_id, address):
                    return await self._serve(scope, receive, send)
            except OverLimit:
                self._refusal = TOO_MANY
        await self._serve(scope, receive, send)

    async def _serve(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        """In place of Channels' own loop, which needs Redis to be up, makes a task for every
        message and sends each through its one database thread, where a slow query stalls all."""
        self.scope, self.base_send = scope, send
        try:
            await receive()
            await self.connect()
            turns = itertools.count(1)
            while (message := await receive())["type"] == "websocket.receive":
                await self.receive(message.get("text"), message.get("bytes"))
                if next(turns) % _MESSAGES_A_TURN == 0:
                    await asyncio.sleep(0)
        finally:
            self.closed = True
            _open.discard(self)

    def _admit(self, headers: dict[str, str], scope: dict[str, Any]) -> int | None:
        """The close code that turns this caller away, if any."""
        self.checked_at = time.monotonic()
        session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        if headers.get("authorization", "").lower().startswith("bearer"):
            self.login = logins.from_header(headers["authorization"])
            if self.login is None:
                return LOGIN_ENDED
        elif "origin" in headers and not self._from_page:
            return NOT_YOURS
        elif session_key and self._from_page:
            self.login = logins.from_session(session_key)
        if self.permit and self.login is None:
            return LOGIN_ENDED
        self.subject = self.load(**scope["url_route"]["kwargs"])
        return None

    async def connect(self) -> None:
        if self._refusal is None:
            await self.accept()
            if self.login:
                _open.add(self)
                _timer.start()
            await self.opened()
            return
        # A page cannot see why a handshake failed, but it can read a close code.
        if self._from_page or self._refusal in (TOO_MANY, TRY_LATER):
            await self.accept()
        await self.shut(self._refusal)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closed:
            return None
        if len(text_data.encode() if text_data else bytes_data or b"") > MAX_MESSAGE_BYTES:
            return await self.shut(TOO_BIG)
        too_fast = not self._take_allowance()
        if self._refused > FLOOD:
            return await self.shut(TOO_MANY)
        await self.received(text_data, too_fast)

    async def confirm_login(self) -> None:
        """Close the socket if the timer has not checked it lately and its login has ended."""
        # Twice, since a check that is already under way may have begun without this socket.
        for _ in range(2):
            if self.closed or self.checked_since(time.monotonic() - _TRUSTED_FOR):
                return
            await _share_a_check()

    def checked_since(self, moment: float) -> bool:
        return self.checked_at > max(moment, self.changed_at)

    async def say(self, text: str) -> None:
        if not self.closed:
            try:
                await self.base_send({"type": "websocket.send", "text": text})
            except Exception:
                # Each server has its own exception for a peer that has just gone.
                self.closed = True

    async def shut(self, code: int) -> None:
        if not self.closed:
            self.closed = True
            _open.discard(self)
            if code in (TOO_BIG, TOO_MANY):
                logger.warning("Closed a %s at a limit (%s)", type(self).__name__, code)
            with suppress(OSError):
                await self.close(code)

    def _take_allowance(self) -> bool:
        if not settings.RATE_LIMITS:
            return True
        now = time.monotonic()
        earned = (now - self._allowance_at) * MESSAGES_A_SECOND
        self._allowance, self._allowance_at = min(self._allowance + earned, MESSAGE_BURST), now
        if self._allowance < 1:
            self._refused += 1
            return False
        self._allowance -= 1
        return True


@receiver(logins.logins_changed)
def _expire_checks(player_id: int, **_: Any) -> None:
    """This process rechecks the player's sockets at once. Others will within a few seconds."""
    for socket in _open.copy():
        if socket.login and socket.login.player_id == player_id:
            socket.changed_at = time.monotonic()


async def recheck(sockets: Collection[GuardedSocket]) -> None:
    """Close those whose login or permission has ended."""
    started = time.monotonic()
    verdicts = await _checks.run(_judge, sockets)
    for socket in sockets:
        socket.checked_at = started
    await asyncio.gather(*(socket.shut(code) for socket, code in verdicts.items()))


def _judge(sockets: Collection[GuardedSocket]) -> dict[GuardedSocket, int]:
    signed_in = {socket: socket.login for socket in sockets if socket.login}
    valid = logins.still_valid(signed_in.values())
    verdicts = {socket: LOGIN_ENDED for socket, login in signed_in.items() if login not in valid}
    claims: defaultdict[Permit, dict[GuardedSocket, tuple[int, int]]] = defaultdict(dict)
    for socket, login in signed_in.items():
        if (permit := type(socket).permit) and login in valid:
            claims[permit][socket] = (login.player_id, socket.subject)
    for permit, pairs in claims.items():
        allowed = permit(pairs.values())
        verdicts |= {socket: NOT_YOURS for socket, pair in pairs.items() if pair not in allowed}
    return verdicts


async def _share_a_check() -> None:
    """A query for each overdue socket would bury a server that had only just fallen behind."""
    global _checking
    if _checking is None or _checking.done():
        _checking = spawn(_recheck_due())
    await asyncio.shield(_checking)


async def _recheck_due() -> None:
    since = time.monotonic() - _CHECK_EVERY
    due = [socket for socket in _open if not socket.checked_since(since)]
    for start in range(0, len(due), _CHECKS_A_BATCH):
        if start:
            await asyncio.sleep(_BETWEEN_BATCHES)
        await recheck(due[start : start + _CHECKS_A_BATCH])


def _is_our_page(headers: dict[str, str]) -> bool:
    """Unlike Channels' validator this minds the port, where another site may well be living."""
    origin, host = headers.get("origin", "").lower(), headers.get("host", "").lower()
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    if settings.PUBLIC_URL and host == urlsplit(settings.PUBLIC_URL).netloc:
        return False
    served = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return served and origin in (f"http://{host}", f"https://{host}")


_timer = Repeating(_share_a_check, seconds=0.5)
