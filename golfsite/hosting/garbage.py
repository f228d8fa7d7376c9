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
        limit, deadline = sys.getallocatedblocks() * _GROWTH, time.monotonic() + _LONGEST_GAP
        while sys.getallocatedblocks() <= limit and time.monotonic() < deadline:
            time.sleep(1)
        gc.collect()
