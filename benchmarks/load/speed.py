"""Stored moves a second, beside the two baselines on the same server."""

import asyncio
import time
from contextlib import ExitStack
from dataclasses import replace
from itertools import product
from pathlib import Path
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


def report(setups: list[tuple[str, str]], seconds: float, against: Path | None) -> None:
    """The echo on our own server gains from our socket code. `against` is a checkout whose echo,
    on its own server, then takes turns too."""
    tables.heading(
        f"Moves a second from players who never pause, analysis on (median of {TURNS} turns each)",
        *("database", "server", "players", "Par 45", "plain", "echo on our server"),
        *("× plain", "× echo", "CPU a move", "× echo by CPU", "workers' CPU: Par 45, echo"),
        *(("the other checkout's echo", "× that", "by CPU") if against else ()),
    )
    for (database, server), players in product(setups, PLAYERS):
        with ExitStack() as stack:
            site = stack.enter_context(running(database, server))
            other = stack.enter_context(running(database, "daphne", against)) if against else None
            compared = _compare(site, other, players, seconds / 2 / TURNS)
            ours, plain, echo, *others = asyncio.run(compared)
        rate = ours.moves_a_second
        cells = [f"{turn.moves_a_second:,.0f}" for turn in (ours, plain, echo)]
        cells += [f"{rate / plain.moves_a_second:.1f}", f"{rate / echo.moves_a_second:.2f}"]
        cells += [f"{ours.cpu_a_move * 1e6:.0f} µs", f"{echo.cpu_a_move / ours.cpu_a_move:.2f}"]
        cells.append(f"{ours.workers_share:.0%}, {echo.workers_share:.0%}")
        for theirs in others:
            cells += [f"{theirs.moves_a_second:,.0f}", f"{rate / theirs.moves_a_second:.2f}"]
            cells.append(f"{theirs.cpu_a_move / ours.cpu_a_move:.2f}")
        tables.row(DATABASES[database], server, players, *cells)


async def _compare(site: Site, other: Site | None, players: int, seconds: float) -> list[Turn]:
    code, entrants = site.enter(3 * players, progress=(0, 0.1))
    hands, plains, echoes = (
        [Player(site, code, entrant, path) for entrant in entrants[index::3]]
        for index, path in enumerate((HAND, PLAIN, ECHO))
    )
    crowds = [hands, plains, echoes]
    if other:
        crowds.append([Player(other, code, replace(each.entrant), ECHO) for each in echoes])
    await few_at_a_time(player.connect() for crowd in crowds for player in crowd)
    # Taking turns spreads any other load on the machine over them all.
    turns = [[await _flat_out(crowd, seconds) for crowd in crowds] for _ in range(TURNS)]
    site.check_stored([player.entrant for player in hands + plains])
    return [Turn(*map(median, zip(*taken, strict=True))) for taken in zip(*turns, strict=True)]


async def _flat_out(crowd: list[Player], seconds: float) -> Turn:
    site = crowd[0].site
    started, cpu, workers = time.monotonic(), site.cpu_seconds(), site.workers_cpu_seconds()
    moves = sum(await asyncio.gather(*(p.play_flat_out(started + seconds) for p in crowd)))
    took, cpu = time.monotonic() - started, site.cpu_seconds() - cpu
    return Turn(moves / took, cpu / moves, (site.workers_cpu_seconds() - workers) / took)
