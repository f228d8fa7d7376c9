"""Whether play is busy, in any serving process on this host.

Each process watches its own work, and marks a shared file while there is much of it.
"""

import time
from functools import cache
from pathlib import Path

from django.conf import settings

from common.background import Repeating

# Of one core, which also catches a rush of arrivals.
_BUSY_SHARE = 1 / 3
# For a process that is not given that much of a core, however busy it is.
_BUSY_MOVES_A_SECOND = 500
_SECONDS_APART = 0.5
# Long enough to span the lulls in a rush.
SECONDS_TO_SETTLE = 3

_moves = 0


@cache
def start() -> None:
    """Call from the event loop."""
    Repeating(Meter().read, _SECONDS_APART).start()


def count(moves: int) -> None:
    global _moves
    _moves += moves


def now() -> bool:
    try:
        return abs(time.time() - _mark().stat().st_mtime) < SECONDS_TO_SETTLE
    except OSError:
        return False


class Meter:
    def __init__(self) -> None:
        self._last = _totals()

    async def read(self) -> None:
        before, self._last = self._last, _totals()
        seconds, cpu, moves = (new - old for new, old in zip(self._last, before, strict=True))
        # The first reading comes at once.
        seconds = max(seconds, _SECONDS_APART)
        if cpu / seconds > _BUSY_SHARE or moves / seconds > _BUSY_MOVES_A_SECOND:
            _mark().touch()


def _totals() -> tuple[float, float, int]:
    return time.monotonic(), time.process_time(), _moves


def _mark() -> Path:
    return Path(settings.DATA_DIR, "busy")
