"""Several server processes on one listening socket."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading

logger = logging.getLogger(__name__)

_GRACE_SECONDS = 10


def supervise(count: int, listener: socket.socket, arguments: list[str]) -> None:
    """Keep `count` workers running until told to stop."""
    stopping = threading.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: stopping.set())

    def start() -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", "golfsite", "serve", *arguments]
        return subprocess.Popen(
            [*command, f"--worker-fd={listener.fileno()}"],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )

    workers = [start() for _ in range(count)]
    while not stopping.wait(1):
        for index, worker in enumerate(workers):
            if worker.poll() is not None:
                logger.warning(
                    "Worker %s ended with %s: replacing it", worker.pid, worker.returncode
                )
                workers[index] = start()
    for worker in workers:
        worker.terminate()
    for worker in workers:
        try:
            worker.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            worker.kill()


def stop_with_supervisor() -> None:
    """In a worker: its standard input closes when the supervisor dies, however that happens."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    logger.info("Worker %s has started", os.getpid())
    threading.Thread(target=watch, daemon=True).start()
