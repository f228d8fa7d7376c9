"""Players and watchers on real sockets."""

import asyncio
import json
import random
import time
import zlib
from collections.abc import Awaitable, Iterable
from itertools import pairwise
from typing import TypeVar

from benchmarks.load.site import Entrant, Site
from benchmarks.load.wire import Wire
from golfengine.game.round import FINISH
from tests.support.server import Script, message

T = TypeVar("T")

HAND = "/ws/v1/rounds/{}"
PLAIN = "/baseline/plain/{}"
ECHO = "/baseline/echo"


class Player:
    def __init__(self, site: Site, code: str, entrant: Entrant, path: str = HAND) -> None:
        self.site, self.code, self.entrant, self.path = site, code, entrant, path
        self.waits: list[float] = []
        # When each move was due, by its seq.
        self.due: dict[int, float] = {}
        # When each (round, holes finished) was sent.
        self.holes: dict[tuple[int, int], float] = {}

    async def connect(self) -> None:
        path = self.path.format(self.entrant.round_id)
        self.wire = await Wire.open(self.site.port, path, self.entrant.token)
        if self.path != ECHO:
            await self.wire.receive()

    async def play_flat_out(self, until: float) -> int:
        moves = 0
        while time.monotonic() < until:
            await self._move()
            moves += 1
        return moves

    async def play_each_second(self, start: float, until: float) -> None:
        """Waits count from when a move was due, so a stall also counts against those behind it."""
        due = start + random.Random(self.entrant.round_id).random()
        while due < until:
            await asyncio.sleep(due - time.monotonic())
            self.due[self.entrant.seq + 1] = due
            self.waits.append(await self._move() - due)
            due += 1

    async def _move(self) -> float:
        """Returns when the answer came."""
        entrant = self.entrant
        letter = entrant.line[entrant.seq]
        entrant.seq += 1
        if letter == FINISH:
            thru = entrant.line.count(FINISH, 0, entrant.seq)
            self.holes[entrant.round_id, thru] = time.monotonic()
        self.wire.send(json.dumps(message(entrant.seq, letter)).encode())
        answer = await self.wire.receive()
        answered = time.monotonic()
        if self.path != ECHO:
            assert answer.startswith(b'{"type":"state","seq":%d,' % entrant.seq), answer
        if entrant.seq == len(entrant.line):
            entrant.seq = 0
            if self.path != ECHO:
                await self._start_another_round()
        return answered

    async def _start_another_round(self) -> None:
        self.wire.close()
        script = Script(self.site, None, self.entrant.token)
        self.entrant.round_id = await asyncio.to_thread(script.start, self.code)
        await self.connect()


class Gallery:
    """Watchers of one board. Each version of it is kept once, with when each watcher got it."""

    def __init__(self) -> None:
        self.wires: list[Wire] = []
        self._versions: dict[int, tuple[bytes, list[float]]] = {}

    async def add_watcher(self, site: Site, code: str) -> None:
        path = f"/ws/v1/courses/{code}"
        self.wires.append(await Wire.open(site.port, path, on_message=self._arrived))

    def _arrived(self, text: bytes) -> None:
        self._versions.setdefault(zlib.crc32(text), (text, []))[1].append(time.monotonic())

    def delays(self, players: Iterable[Player]) -> list[float]:
        """For each hole finished by someone on the first page, until the last watcher had it."""
        sent = {hole: when for player in players for hole, when in player.holes.items()}
        versions = [(_holes_shown(text), times) for text, times in self._versions.values()]
        delays = []
        for (before, _), (after, times) in pairwise(versions):
            assert len(times) >= len(self.wires), "A watcher missed a board."
            for round_id, thru in after.items():
                if thru > before.get(round_id, thru):
                    delays.append(max(times) - sent[round_id, thru])
        return delays


def _holes_shown(text: bytes) -> dict[int, int]:
    board = json.loads(text)
    return {entry["round"]: entry["thru"] for entry in board["rows"] + board["others"]}


async def few_at_a_time(jobs: Iterable[Awaitable[T]]) -> list[T]:
    places = asyncio.Semaphore(50)

    async def run(job: Awaitable[T]) -> T:
        async with places:
            return await job

    return await asyncio.gather(*map(run, jobs))
