"""Whether play is busy, in any serving process on this host.

Each process watches its own CPU time, so a move does nothing for it, and marks a shared file.
"""

import time
from functools import cache
from pathlib import Path

from django.conf import settings

from common.background import Repeating

# Of one core.
_BUSY_SHARE = 1 / 3
_SECONDS_APART = 0.5
# Long enough to span the lulls in a rush.
SECONDS_TO_SETTLE = 3


@cache
def start() -> None:
    """Call from the event loop."""
    Repeating(Meter().read, _SECONDS_APART).start()


def now() -> bool:
    try:
        return abs(time.time() - _mark().stat().st_mtime) < SECONDS_TO_SETTLE
    except OSError:
        return False


class Meter:
    def __init__(self) -> None:
        self._last = time.monotonic(), time.process_time()

    async def read(self) -> None:
        (began, used_before), self._last = self._last, (time.monotonic(), time.process_time())
        ended, used = self._last
        # One dear page does not make play busy, nor does the moment since this was made.
        if used - used_before > _BUSY_SHARE * max(ended - began, _SECONDS_APART):
            _mark().touch()


def _mark() -> Path:
    return Path(settings.DATA_DIR, "busy")
