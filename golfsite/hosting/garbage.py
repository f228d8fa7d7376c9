"""When to look for garbage cycles in the whole heap, which stops every socket while it lasts.

Python would do it whenever enough objects had grown old. Every move replaces a few old objects,
so in a crowd that is every few seconds, with almost nothing to find. Growth is the better sign.
"""

import gc
import sys
import threading
import time

_GROWTH = 1.2
_LONGEST_GAP = 300  # a few large buffers hardly show as growth
_NEVER = 2**31 - 1


def collect_on_growth() -> None:
    # Start-up objects live for ever, and walking them would lengthen every collection.
    gc.collect()
    gc.freeze()
    # By default the young would be searched several times for each page, mostly still in use.
    gc.set_threshold(10_000, 5, _NEVER)
    threading.Thread(target=_watch, name="garbage", daemon=True).start()


def _watch() -> None:
    while True:
        _wait_for_growth()
        gc.collect()


def _wait_for_growth() -> None:
    limit, deadline = sys.getallocatedblocks() * _GROWTH, time.monotonic() + _LONGEST_GAP
    aged = gc.get_count()[2]
    while time.monotonic() < deadline:
        time.sleep(1)
        # Measuring stops every socket too, for some milliseconds, so only if more has grown old.
        if aged != (aged := gc.get_count()[2]) and sys.getallocatedblocks() > limit:
            return
