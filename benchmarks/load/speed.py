"""Stored moves a second, beside the two baselines on the same server."""

import asyncio
import time
from statistics import median

from benchmarks import tables
from benchmarks.load.crowd import ECHO, HAND, PLAIN, Player, few_at_a_time
from benchmarks.load.site import DATABASES, Site, running

PLAYERS = 300
TURNS = 3


def report(setups: list[tuple[str, str]], seconds: float) -> None:
    tables.heading(
        f"Moves a second from {PLAYERS} players who never pause (median of {TURNS} turns each)",
        *("database", "server", "Par 45", "plain", "echo", "× plain", "× echo", "CPU a move"),
        "× echo by CPU",
    )
    for database, server in setups:
        with running(database, server) as site:
            rates, cpu = asyncio.run(_compare(site, seconds / 2 / TURNS))
        ours, plain, echo = rates[HAND], rates[PLAIN], rates[ECHO]
        figures = (f"{rate:,.0f}" for rate in (ours, plain, echo))
        ratios = (f"{ours / plain:.1f}", f"{ours / echo:.2f}")
        costs = (f"{cpu[HAND] * 1e6:.0f} µs", f"{cpu[ECHO] / cpu[HAND]:.2f}")
        tables.row(DATABASES[database], server, *figures, *ratios, *costs)


async def _compare(site: Site, seconds: float) -> tuple[dict[str, float], dict[str, float]]:
    code, entrants = site.enter(3 * PLAYERS, progress=(0, 0.1))
    crowds = {
        path: [Player(site, code, entrant, path) for entrant in entrants[index::3]]
        for index, path in enumerate((HAND, PLAIN, ECHO))
    }
    await few_at_a_time(player.connect() for crowd in crowds.values() for player in crowd)
    turns: dict[str, list[tuple[float, float]]] = {path: [] for path in crowds}
    # Taking turns spreads any other load on the machine over all three.
    for _ in range(TURNS):
        for path, crowd in crowds.items():
            turns[path].append(await _flat_out(site, crowd, seconds))
    site.check_stored([player.entrant for player in crowds[HAND] + crowds[PLAIN]])
    rates = {path: median(rate for rate, _ in figures) for path, figures in turns.items()}
    return rates, {path: median(cpu for _, cpu in figures) for path, figures in turns.items()}


async def _flat_out(site: Site, crowd: list[Player], seconds: float) -> tuple[float, float]:
    started, cpu = time.monotonic(), site.cpu_seconds()
    moves = sum(await asyncio.gather(*(p.play_flat_out(started + seconds) for p in crowd)))
    return moves / (time.monotonic() - started), (site.cpu_seconds() - cpu) / moves
