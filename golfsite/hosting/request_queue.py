"""Requests wait their turn, and run in threads that last.

Django would give every request a new thread and database connection at once. In a crowd each one
then holds the database's lock for longer than the rest can wait for it.
"""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from asgiref.sync import ThreadSensitiveContext

# Threads that compete for the interpreter all cost more, so a request has a head start on the next.
# Most pages need no longer.
HEAD_START, _MOST_HEAD_STARTS = 0.02, 5
# Slower ones overlap, as when waiting for the database. None can stop the queue.
AT_ONCE, LONGEST_TURN = 3, 1.0
_MOST_IDLE_THREADS = 16


@asynccontextmanager
async def _turn(
    turns: asyncio.Semaphore, time_is_up: Callable[[], Coroutine[Any, Any, None]]
) -> AsyncIterator[None]:
    """Holds a place until the block ends or the time is up. The block is never cut short."""
    await turns.acquire()
    timer = asyncio.create_task(time_is_up())
    timer.add_done_callback(lambda _: turns.release())
    try:
        yield
    finally:
        timer.cancel()


async def _longest_turn() -> None:
    await asyncio.sleep(LONGEST_TURN)


async def _head_start() -> None:
    """It goes on while the process is busy, when another thread would only slow everything."""
    for _ in range(_MOST_HEAD_STARTS):
        before = time.process_time()
        await asyncio.sleep(HEAD_START)
        if time.process_time() - before < HEAD_START / 4:
            return


class RequestQueue:
    def __init__(self, pages: Any) -> None:
        self._pages = pages
        self._running, self._starting = asyncio.Semaphore(AT_ONCE), asyncio.Semaphore(1)
        self._idle: deque[ThreadPoolExecutor] = deque(maxlen=_MOST_IDLE_THREADS)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] == "/healthz":
            # A busy server must not be taken for a dead one.
            return await self._answer(scope, receive, send)
        async with _turn(self._running, _longest_turn), _turn(self._starting, _head_start):
            await self._answer(scope, receive, send)

    async def _answer(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "request")
        try:
            async with ThreadSensitiveContext(executor=thread):
                await self._pages(scope, receive, send)
        except BaseException:
            # If this was cancelled, the view may still be running.
            thread.submit(self._idle.append, thread)
            raise
        self._idle.append(thread)
