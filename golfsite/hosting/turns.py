"""Requests wait their turn, and run in threads that last.

Django would give every request a new thread and database connection at once. In a crowd each one
then holds the database's lock for longer than the rest can wait for it.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from asgiref.sync import ThreadSensitiveContext

AT_ONCE = 3
# A request that takes longer carries on, but lets the next one start: none can stop the queue.
LONGEST_TURN = 1.0
_MOST_IDLE_THREADS = 16


class TakingTurns:
    def __init__(self, pages: Any) -> None:
        self._pages = pages
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._idle: deque[ThreadPoolExecutor] = deque(maxlen=_MOST_IDLE_THREADS)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] == "/healthz":
            # A busy server must not be taken for a dead one.
            return await self._answer(scope, receive, send)
        async with self._turn():
            await self._answer(scope, receive, send)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        await self._turns.acquire()
        loop = asyncio.get_running_loop()
        overrun = loop.create_task(asyncio.sleep(LONGEST_TURN))
        overrun.add_done_callback(lambda _: self._turns.release())
        try:
            yield
        finally:
            overrun.cancel()

    async def _answer(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "request")
        try:
            async with ThreadSensitiveContext(executor=thread):  # type: ignore[no-untyped-call]
                await self._pages(scope, receive, send)
        finally:
            # If the browser hung up, the view may still be running.
            thread.submit(self._idle.append, thread)
