"""What a leaderboard costs to read as it grows: python -m benchmarks.load --part boards"""

import json
import random
import time
from collections.abc import Callable
from statistics import median

from benchmarks import tables
from benchmarks.load.site import DATABASES, Site, database_variables
from tests.support.server import ROOT

SIZES = (10_000, 100_000)
READS = 15


def report(databases: list[str]) -> None:
    tables.heading(
        f"Reading a board (median of {READS})",
        *("database", "read", *(f"{size:,} cards" for size in SIZES), "ratio"),
    )
    for database in databases:
        with database_variables(database) as variables:
            site = Site(variables["GOLF_DATA_DIR"], PYTHONPATH=str(ROOT), **variables)
            site.manage("migrate")
            timings = site.shell("from benchmarks.boards import measure; measure()")
        for read, (small, large) in json.loads(timings).items():
            figures = (f"{small * 1000:.1f} ms", f"{large * 1000:.1f} ms", f"{large / small:.1f}")
            tables.row(DATABASES[database], read, *figures)


def measure() -> None:
    """Runs inside `manage.py shell`, where the models can be imported."""
    from benchmarks.load.seed import crowded_board
    from courses import boards

    timings: dict[str, list[float]] = {}
    for size in SIZES:
        competition = crowded_board(size, random.Random(size))
        last = boards.listed(competition).filter(status="F").last()
        reads = {
            "first page": lambda board=competition: boards.leaderboard(board),
            "own position, in last place": lambda card=last: boards.standing(card),
        }
        for name, read in reads.items():
            timings.setdefault(name, []).append(median(_time(read) for _ in range(READS)))
    print(json.dumps(timings))


def _time(read: Callable[[], object]) -> float:
    started = time.perf_counter()
    read()
    return time.perf_counter() - started
