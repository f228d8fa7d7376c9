"""A thousand players at a move a second: alone, then with watchers, reviews and new rounds."""

import asyncio
import gc
import time
from math import ceil
from statistics import quantiles

from benchmarks import tables
from benchmarks.load.crowd import Gallery, Player, few_at_a_time
from benchmarks.load.site import DATABASES, Entrant, Site, running
from tests.support.database import query
from tests.support.server import Script

REVIEWED_ROUNDS = 40
_TARGET_P99 = 0.1


def report(setups: list[tuple[str, str]], count: int, seconds: float) -> None:
    tables.heading(
        f"{count:,} players at a move a second, for {seconds:.0f} s",
        *("database", "server", "with", "p50", "p99", "worst", "server CPU", "also"),
    )
    for database, server in setups:
        with running(database, server) as site:
            asyncio.run(_measure(site, count, seconds, DATABASES[database], server))


def find_the_limit(setups: list[tuple[str, str]], step: int, seconds: float) -> None:
    tables.heading(
        f"Ever more players, with rounds ending and reviews queued, for {seconds:.0f} s",
        *("database", "server", "players", "p50", "p99", "worst", "server CPU", "also"),
    )
    for database, server in setups:
        with running(database, server) as site:
            asyncio.run(_grow(site, step, seconds, DATABASES[database], server))


def soak(setups: list[tuple[str, str]], count: int, minutes: int) -> None:
    tables.heading(
        f"{count:,} players for {minutes} minutes, each starting a new round when one ends",
        *("database", "server", "resident MB, idle", "after each minute", "moves", "p99"),
    )
    for database, server in setups:
        with running(database, server) as site:
            tables.row(DATABASES[database], server, *asyncio.run(_soak(site, count, minutes)))


async def _measure(site: Site, count: int, seconds: float, *setup: str) -> None:
    _, finishers = site.enter(REVIEWED_ROUNDS, progress=(1, 1))
    # No round ends before the last load, so that each of the others measures one thing.
    code, players, idle = await _arrive(site, count, spare=3 * ceil(seconds))
    tables.row(*setup, "nothing else", *await _alone(site, players, seconds, idle))
    tables.row(*setup, f"{count:,} watchers", *await _watched(site, players, seconds, code))
    await asyncio.sleep(3)  # for the server to finish with the watchers
    tables.row(*setup, "reviews queued", *await _with_reviews(site, players, seconds, finishers))
    tables.row(
        *setup, "reviews queued, rounds ending", *await _with_new_rounds(site, players, seconds)
    )
    site.check_stored([player.entrant for player in players])


async def _grow(site: Site, step: int, seconds: float, *setup: str) -> None:
    """Adds `step` players at a time, until the p99 has passed the target."""
    players: list[Player] = []
    while not players or _p99(players) < _TARGET_P99:
        players += (await _arrive(site, step))[1]
        _, finishers = site.enter(REVIEWED_ROUNDS, progress=(1, 1))
        before = {player.entrant.round_id for player in players}
        *figures, reviewed = await _with_reviews(site, players, seconds, finishers)
        also = f"{_new_rounds(players, before, seconds)}; {reviewed}"
        tables.row(*setup, f"{len(players):,}", *figures, also)
    site.check_stored([player.entrant for player in players])


def _p99(players: list[Player]) -> float:
    return quantiles((wait for player in players for wait in player.waits), n=100)[98]


async def _alone(site: Site, players: list[Player], seconds: float, idle: int) -> list[str]:
    cpu_before, log_before = site.postgres_costs()
    figures = await play(site, players, seconds)
    cpu, log = site.postgres_costs()
    also = f"{(site.resident_bytes() - idle) / len(players) / 1000:.0f} KB a player"
    if log:
        also += f"; PostgreSQL at {(cpu - cpu_before) / seconds:.0%} CPU"
        also += f" and {(log - log_before) / seconds / 1000:.0f} KB of WAL a second"
    return [*figures, also]


async def _watched(site: Site, players: list[Player], seconds: float, code: str) -> list[str]:
    gallery, before = Gallery(), site.resident_bytes()
    await few_at_a_time(gallery.add_watcher(site, code) for _ in range(len(players)))
    await asyncio.sleep(1.5)
    figures = await play(site, players, seconds)
    await asyncio.sleep(3)
    delays = gallery.delays(players)
    a_watcher = (site.resident_bytes() - before) / len(players)
    for wire in gallery.wires:
        wire.close()
    also = f"slowest of {len(delays)} holes on every screen in {max(delays, default=0):.2f} s"
    return [*figures, f"{also}; {a_watcher / 1000:.0f} KB a watcher"]


async def _with_reviews(
    site: Site, players: list[Player], seconds: float, finishers: list[Entrant]
) -> list[str]:
    async def ask() -> None:
        for entrant in finishers:
            script = Script(site, None, entrant.token)
            asked = asyncio.to_thread(script.get, f"/rounds/{entrant.round_id}/analysis")
            await asyncio.gather(asked, asyncio.sleep(seconds / len(finishers)))

    before = _holes_reviewed(site)
    figures, _ = await asyncio.gather(play(site, players, seconds), ask())
    return [*figures, f"{_holes_reviewed(site) - before} holes analysed meanwhile"]


def _holes_reviewed(site: Site) -> int:
    ((done,),) = query(
        site, "SELECT count(*) FROM analysis_finding WHERE question LIKE 'analysis%'"
    )
    return done


async def _with_new_rounds(site: Site, players: list[Player], seconds: float) -> list[str]:
    before = {player.entrant.round_id for player in players}
    figures = await play(site, players, seconds)
    return [*figures, _new_rounds(players, before, seconds)]


def _new_rounds(players: list[Player], before: set[int], seconds: float) -> str:
    started = sum(player.entrant.round_id not in before for player in players)
    return f"{started / seconds:.1f} new rounds a second"


async def _soak(site: Site, count: int, minutes: int) -> list[str]:
    _, players, idle = await _arrive(site, count)
    sizes, waits = [], []
    for _ in range(minutes):
        await play(site, players, 60)
        sizes.append(f"{site.resident_bytes() / 1e6:.0f}")
        waits += [wait for player in players for wait in player.waits]
    site.check_stored([player.entrant for player in players])
    p99 = quantiles(waits, n=100)[98]
    return [f"{idle / 1e6:.0f}", ", ".join(sizes), f"{len(waits):,}", f"{p99 * 1000:.0f} ms"]


async def _arrive(site: Site, count: int, spare: int = 0) -> tuple[str, list[Player], int]:
    """Also returns the server's size before they came."""
    code, entrants = site.enter(count, progress=(0, 1), spare=spare + 1)
    players = [Player(site, code, entrant) for entrant in entrants]
    idle = site.resident_bytes()
    await few_at_a_time(player.connect() for player in players)
    return code, players, idle


async def play(site: Site, players: list[Player], seconds: float) -> list[str]:
    for player in players:
        player.waits.clear()
    # The generator's own collections would be counted as the server's delays.
    gc.collect()
    gc.freeze()
    start, cpu = time.monotonic(), site.cpu_seconds()
    await asyncio.gather(*(player.play_each_second(start, start + seconds) for player in players))
    busy = (site.cpu_seconds() - cpu) / (time.monotonic() - start)
    waits = [wait for player in players for wait in player.waits]
    cuts = quantiles(waits, n=100)
    return [*(f"{wait * 1000:.0f} ms" for wait in (cuts[49], cuts[98], max(waits))), f"{busy:.0%}"]
