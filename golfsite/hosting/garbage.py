"""When to look for garbage cycles, which stops every socket while it lasts.

Python goes by how many more objects there are. A move replaces objects, so in a crowd the young
pile up uncounted and make one long pause, and the old are searched with almost nothing to find.
Here the young are searched by the clock, and the whole heap only when it has grown.
"""

import gc
import sys
import threading
import time

_TICK = 0.1
_TICKS_WHILE_YOUNG = 5
_TICKS_A_MEASURING = 20  # measuring the heap takes some milliseconds too
_GROWTH = 1.5
_LONGEST_GAP = 300  # a few large buffers hardly show as growth
_NEVER = 2**31 - 1


def collect_in_short_pauses() -> None:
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
            for tick in range(_TICKS_A_MEASURING):
                time.sleep(_TICK)
                gc.collect(0 if tick % _TICKS_WHILE_YOUNG else 1)
        gc.collect()
