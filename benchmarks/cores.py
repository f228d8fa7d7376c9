"""What the engine's benchmarks share: a `--jobs` option, and CPU time for each piece of work."""

import argparse
import os
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def parser_with_jobs(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (every core)")
    return parser


def timed(work: Callable[[T], R], item: T) -> tuple[R, float]:
    """The result, and the seconds of CPU it took: other load on the machine hardly changes it."""
    started = time.process_time()
    return work(item), time.process_time() - started


def timed_map(work: Callable[[T], R], items: Iterable[T], jobs: int) -> tuple[list[R], list[float]]:
    with ProcessPoolExecutor(jobs) as pool:
        done = list(pool.map(partial(timed, work), items, chunksize=4))
    return [result for result, _ in done], [seconds for _, seconds in done]
