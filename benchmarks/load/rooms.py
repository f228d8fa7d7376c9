"""Rooms of four at a move a second, with one player in each watched by a friend who is in."""

import asyncio
import re
import time
from statistics import quantiles

from benchmarks import tables
from benchmarks.load.crowd import Player, few_at_a_time
from benchmarks.load.site import DATABASES, Entrant, Site, running
from benchmarks.load.steady import play
from benchmarks.load.wire import Wire

ROOM = 4
_SEQ = re.compile(rb'"seq":\s*(\d+)')


def report(setups: list[tuple[str, str]], count: int, seconds: float) -> None:
    rooms = count // ROOM
    tables.heading(
        f"{count:,} players in {rooms} rooms at a move a second, {rooms} watched, {seconds:.0f} s",
        *("database", "server", "p50", "p99", "worst", "server CPU"),
        *("watchers' p50", "watchers' p95", "room messages a second"),
    )
    for database, server in setups:
        with running(database, server) as site:
            tables.row(DATABASES[database], server, *asyncio.run(_measure(site, rooms, seconds)))


class _Watcher:
    def __init__(self, watched: Player, friend: Entrant) -> None:
        self.watched, self.friend = watched, friend
        self.shown: list[tuple[int, float]] = []

    async def connect(self, site: Site) -> None:
        path = f"/ws/v1/rounds/{self.watched.entrant.round_id}/watch"
        await Wire.open(site.port, path, self.friend.token, self._arrived)

    def _arrived(self, text: bytes) -> None:
        if found := _SEQ.search(text):
            self.shown.append((int(found[1]), time.monotonic()))

    def delays(self) -> list[float]:
        """From when each move was due until a state that has it: two may be merged into one."""
        assert self.shown[-1][0] == self.watched.entrant.seq, "A watcher missed the last move."
        return [
            next(when for shown, when in self.shown if shown >= seq) - due
            for seq, due in self.watched.due.items()
        ]


async def _measure(site: Site, count: int, seconds: float) -> list[str]:
    rooms = site.enter_rooms(count, ROOM, spare=int(seconds) + 2)
    crowds = [[Player(site, code, entrant) for entrant in four] for code, four, _ in rooms]
    players = [player for crowd in crowds for player in crowd]
    watchers = [_Watcher(crowd[0], room[2]) for crowd, room in zip(crowds, rooms, strict=True)]
    heard: list[bytes] = []
    await few_at_a_time(player.connect() for player in players)
    in_rooms = await few_at_a_time(
        Wire.open(site.port, f"/ws/v1/courses/{code}/room", entrant.token, heard.append)
        for code, four, finisher in rooms
        for entrant in (*four, finisher)
    )
    await few_at_a_time(watcher.connect(site) for watcher in watchers)
    await asyncio.sleep(3)  # for news of the arrivals to die down
    heard.clear()
    figures = await play(site, players, seconds)
    rate = len(heard) / seconds
    await asyncio.sleep(2)
    site.check_stored([player.entrant for player in players])
    assert not any(wire.transport.is_closing() for wire in in_rooms), "A room's socket was closed."
    cuts = quantiles((delay for watcher in watchers for delay in watcher.delays()), n=100)
    return [*figures, f"{cuts[49] * 1000:.0f} ms", f"{cuts[94] * 1000:.0f} ms", f"{rate:.0f}"]
