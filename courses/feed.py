"""Live leaderboards. A board is built and serialised once, however many are watching it."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec
from django.db import Error as DatabaseError
from django.utils import timezone

from common.background import DatabaseThread, spawn
from common.errors import NotFound
from courses import boards, changes, competitions
from courses.entries import Board
from players import sockets

MIN_INTERVAL = 1.0
REFRESH = 5.0  # word of a change can be lost
_SENDS_A_TURN = 10

logger = logging.getLogger(__name__)

_queries = DatabaseThread("boards")
_feeds: dict[str, "_Feed"] = {}


@dataclass(frozen=True)
class Source:
    """`standings` reads the first page afresh, and changes when one of `competitions` does."""

    key: str
    competitions: frozenset[int]
    standings: Callable[[], Board]


class BoardSocket(sockets.GuardedSocket):
    """Subclasses set `source` in `load`."""

    source: Source

    async def opened(self) -> None:
        if self.source.key not in _feeds:
            _feeds[self.source.key] = _Feed(self.source)
        await _feeds[self.source.key].add(self)


class CourseSocket(BoardSocket):
    def load(self, **route: Any) -> int:
        competition = competitions.find(code := route["code"])
        self.source = Source(
            f"course {code}",
            frozenset([competition.pk]),
            lambda: boards.leaderboard(competitions.find(code)),
        )
        return competition.pk


class _Feed:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.stale = asyncio.Event()
        self._watchers: list[BoardSocket] = []
        self._newcomers: list[BoardSocket] = []
        self._text = ""
        self._current = False
        spawn(self._run())

    async def add(self, socket: BoardSocket) -> None:
        if self._current and not self.stale.is_set():
            self._watchers.append(socket)
            await socket.say(self._text)
        else:
            self._newcomers.append(socket)

    async def _run(self) -> None:
        try:
            while self._still_watched():
                next_build = time.monotonic() + MIN_INTERVAL
                patience = await self._publish()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.stale.wait(), patience)
                await asyncio.sleep(next_build - time.monotonic())
        except NotFound:
            await self._dismiss(sockets.NOT_YOURS)
        except Exception:
            logger.exception("A live leaderboard failed")
            await self._dismiss(sockets.TRY_LATER)
        else:
            del _feeds[self.source.key]

    async def _publish(self) -> float:
        """Send the board to whoever lacks it. Returns how long it can go without another look."""
        self.stale.clear()
        built_at = timezone.now()
        self._current = False
        try:
            board = await _queries.run(self.source.standings)
            text = msgspec.json.encode({"type": "leaderboard", **board}).decode()
            if text != self._text and (private := [s for s in self._watchers if s.permit]):
                await sockets.recheck(private)
        except DatabaseError:
            return 0
        audience = self._newcomers + (self._watchers if text != self._text else [])
        self._watchers += self._newcomers
        self._newcomers, self._text, self._current = [], text, True
        for count, socket in enumerate(audience, start=1):
            await socket.say(text)
            if count % _SENDS_A_TURN == 0:
                await asyncio.sleep(0)  # players' moves go between
        if board["closes"] and (closes := datetime.fromisoformat(board["closes"])) > built_at:
            return min(REFRESH, (closes - timezone.now()).total_seconds())
        return REFRESH

    def _still_watched(self) -> bool:
        self._watchers = [socket for socket in self._watchers if not socket.closed]
        self._newcomers = [socket for socket in self._newcomers if not socket.closed]
        return bool(self._watchers or self._newcomers)

    async def _dismiss(self, code: int) -> None:
        del _feeds[self.source.key]
        for socket in self._watchers + self._newcomers:
            await socket.shut(code)


def _mark_stale(competition_ids: Collection[int]) -> None:
    for feed in _feeds.values():
        if not feed.source.competitions.isdisjoint(competition_ids):
            feed.stale.set()


changes.listen(_mark_stale)
