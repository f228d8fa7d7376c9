"""Stored moves a second, beside the two baselines on the same server."""

import asyncio
import time
from itertools import product
from statistics import median
from typing import NamedTuple

from benchmarks import tables
from benchmarks.load.crowd import ECHO, HAND, PLAIN, Player, few_at_a_time
from benchmarks.load.site import DATABASES, Site, running

PLAYERS = (50, 300)
TURNS = 3


class Turn(NamedTuple):
    moves_a_second: float
    cpu_a_move: float
    # Of one core. It would slow the baselines too, and so flatter the ratios.
    workers_share: float


def report(setups: list[tuple[str, str]], seconds: float) -> None:
    tables.heading(
        f"Moves a second from players who never pause, analysis on (median of {TURNS} turns each)",
        *("database", "server", "players", "Par 45", "plain", "echo", "× plain", "× echo"),
        *("CPU a move", "× echo by CPU", "workers' CPU: Par 45, echo"),
    )
    for (database, server), players in product(setups, PLAYERS):
        with running(database, server) as site:
            ours, plain, echo = asyncio.run(_compare(site, players, seconds / 2 / TURNS))
        rate = ours.moves_a_second
        tables.row(
            *(DATABASES[database], server, players),
            *(f"{turn.moves_a_second:,.0f}" for turn in (ours, plain, echo)),
            *(f"{rate / plain.moves_a_second:.1f}", f"{rate / echo.moves_a_second:.2f}"),
            *(f"{ours.cpu_a_move * 1e6:.0f} µs", f"{echo.cpu_a_move / ours.cpu_a_move:.2f}"),
            f"{ours.workers_share:.0%}, {echo.workers_share:.0%}",
        )


async def _compare(site: Site, players: int, seconds: float) -> list[Turn]:
    code, entrants = site.enter(3 * players, progress=(0, 0.1))
    crowds = {
        path: [Player(site, code, entrant, path) for entrant in entrants[index::3]]
        for index, path in enumerate((HAND, PLAIN, ECHO))
    }
    await few_at_a_time(player.connect() for crowd in crowds.values() for player in crowd)
    turns: dict[str, list[Turn]] = {path: [] for path in crowds}
    # Taking turns spreads any other load on the machine over all three.
    for _ in range(TURNS):
        for path, crowd in crowds.items():
            turns[path].append(await _flat_out(site, crowd, seconds))
    site.check_stored([player.entrant for player in crowds[HAND] + crowds[PLAIN]])
    return [Turn(*map(median, zip(*taken, strict=True))) for taken in turns.values()]


async def _flat_out(site: Site, crowd: list[Player], seconds: float) -> Turn:
    started, cpu, workers = time.monotonic(), site.cpu_seconds(), site.workers_cpu_seconds()
    moves = sum(await asyncio.gather(*(p.play_flat_out(started + seconds) for p in crowd)))
    took, cpu = time.monotonic() - started, site.cpu_seconds() - cpu
    return Turn(moves / took, cpu / moves, (site.workers_cpu_seconds() - workers) / took)
