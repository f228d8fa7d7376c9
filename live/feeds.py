"""Throttled feeds. A message is built and serialised once, however many are watching."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec
from django.db import Error as DatabaseError
from django.utils import timezone

from common import due
from common.background import DatabaseThread, spawn
from common.errors import NotFound
from live import close_codes, login_checks, sockets, topics
from live.waiting import wait_at_most

REFRESH = 5.0  # news can be lost

logger = logging.getLogger(__name__)

_queries = DatabaseThread("feeds")
_feeds: dict[str, "_Feed"] = {}


@dataclass(frozen=True)
class Snapshot:
    """`changes_at` are the moments at which the clock alone will change the message."""

    message: Mapping[str, Any]
    changes_at: Collection[datetime] = ()


@dataclass(frozen=True)
class Source:
    """`read` runs in a thread when one of `topics` is announced. Equal keys share one feed."""

    key: str
    topics: frozenset[str]
    read: Callable[[], Snapshot]
    min_interval: float = 1.0


class FeedSocket(sockets.GuardedSocket):
    """Subclasses set `source` in `load`."""

    source: Source

    async def opened(self) -> None:
        if self.source.key not in _feeds:
            _feeds[self.source.key] = _Feed(self.source)
        await _feeds[self.source.key].add(self)


class _Feed:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.stale = asyncio.Event()
        self._watchers: list[FeedSocket] = []
        self._newcomers: list[FeedSocket] = []
        self._text = ""
        self._current = False
        spawn(self._run())

    async def add(self, socket: FeedSocket) -> None:
        if self._current and not self.stale.is_set():
            self._watchers.append(socket)
            await socket.say(self._text)
        else:
            self._newcomers.append(socket)

    async def _run(self) -> None:
        with ExitStack() as stack:
            for topic in self.source.topics:
                stack.enter_context(topics.subscribed(topic, lambda _: self.stale.set()))
            await self._publish_while_watched()

    async def _publish_while_watched(self) -> None:
        try:
            while self._still_watched():
                next_build = time.monotonic() + self.source.min_interval
                patience = await self._publish()
                await wait_at_most(self.stale, patience)
                await asyncio.sleep(next_build - time.monotonic())
        except NotFound:
            await self._dismiss(close_codes.NOT_YOURS)
        except Exception:
            logger.exception("A live feed failed")
            await self._dismiss(close_codes.TRY_LATER)
        else:
            del _feeds[self.source.key]

    async def _publish(self) -> float:
        """Send the message to whoever lacks it. Returns how long it can go without another look."""
        self.stale.clear()
        built_at = timezone.now()
        self._current = False
        try:
            snapshot = await _queries.run(self._read)
            text = msgspec.json.encode(snapshot.message).decode()
            private = [s.grant for s in self._watchers if s.grant and s.grant.permit]
            if private and text != self._text:
                await login_checks.check(private)
        except DatabaseError:
            return 0
        audience = self._newcomers + (self._watchers if text != self._text else [])
        self._watchers += self._newcomers
        self._newcomers, self._text, self._current = [], text, True
        await sockets.tell(audience, text)
        if coming := [moment for moment in snapshot.changes_at if moment > built_at]:
            return min(REFRESH, (min(coming) - timezone.now()).total_seconds())
        return REFRESH

    def _read(self) -> Snapshot:
        due.settle()
        return self.source.read()

    def _still_watched(self) -> bool:
        self._watchers = [socket for socket in self._watchers if not socket.closed]
        self._newcomers = [socket for socket in self._newcomers if not socket.closed]
        return bool(self._watchers or self._newcomers)

    async def _dismiss(self, code: int) -> None:
        del _feeds[self.source.key]
        for socket in self._watchers + self._newcomers:
            await socket.shut(code)
