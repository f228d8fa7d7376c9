"""For loops that wake on news, and now and then without it."""

import asyncio
import random
import time
from contextlib import suppress


def in_about(seconds: float) -> float:
    """A moment on the monotonic clock, spread so that what began together does not fall due so."""
    return time.monotonic() + seconds * random.uniform(0.5, 1.5)


async def wait_at_most(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
