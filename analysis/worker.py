"""A process for heavy work, so that it never holds the server's interpreter."""

import atexit
import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from analysis.jobs import prepare_worker, starting_workers

T = TypeVar("T")


@atexit.register
def _end_stragglers() -> None:
    """A pool that was starting as Python ended is never told to stop, and would be waited for."""
    for worker in multiprocessing.active_children():
        worker.kill()


class Worker:
    """Started on first use, and again if it dies. It does one job at a time."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def run(self, job: Callable[..., T], *args: Any) -> T:
        with self._lock:
            try:
                return self._submit(job, *args).result()
            except BrokenProcessPool:
                self._pool = None
                return self._submit(job, *args).result()

    def _submit(self, job: Callable[..., T], *args: Any) -> Future[T]:
        if self._pool is None:
            # Forking would copy the server's threads' locks and its open sockets.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, prepare_worker, (self._niceness,))
        try:
            with starting_workers():
                return self._pool.submit(job, *args)
        except RuntimeError as error:
            # Python is ending. So does this thread, or it would log a failure for each job left.
            if "shutdown" in str(error):
                raise SystemExit from error
            raise
