"""Work that goes on beside the sockets, in the event loop or in a thread of its own."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)

# The loop holds its tasks only weakly.
_tasks: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Start a task that outlives the request or socket that happened to need it first."""
    task = asyncio.create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


class Repeating:
    """Runs `work` again and again, `seconds` apart, whatever it raises."""

    def __init__(self, work: Callable[[], Awaitable[object]], seconds: float) -> None:
        self._work = work
        self._seconds = seconds
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self._task is None or self._task.done():
            self._task = spawn(self._run())

    async def _run(self) -> None:
        failing = False
        while True:
            try:
                await self._work()
                failing = False
            except Exception as error:
                if not failing:
                    logger.warning("Background work failed and will be retried: %r", error)
                failing = True
            await asyncio.sleep(self._seconds)


class DatabaseThread:
    """Keeps one kind of query from queueing behind the others on Channels' one shared thread."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)

    async def run(self, query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`query` must be safe to repeat: it is, once, if the kept connection had gone dead."""

        def call() -> T:
            kept = connection.connection
            try:
                return query(*args, **kwargs)
            except Error:
                dead = getattr(kept, "closed", False)
                connection.close()
                if not dead:
                    raise
            # PostgreSQL has probably restarted, leaving the pool's idle connections dead too.
            connection.pool.check()  # type: ignore[attr-defined]
            return call()

        return await asyncio.get_running_loop().run_in_executor(self._executor, call)
