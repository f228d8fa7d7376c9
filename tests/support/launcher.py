"""Starts `manage.py` by forking a process that has already imported the libraries.

Importing them is most of the cost of a command. Nothing of the project or its settings is loaded
before the fork, so each command still reads its own environment and starts from the top. A command
that is `preloaded` has a launcher to itself, which also loads the project.
"""

import gc
import importlib
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

# None of these reads Django's settings, opens a file to keep or starts an event loop.
LIBRARIES = """
    autobahn.websocket.protocol babel.numbers chardet dj_database_url django.contrib.admin
    django.contrib.auth.hashers django.contrib.staticfiles.storage django.core.asgi
    django.core.management.commands.migrate django.db.backends.postgresql.base
    django.db.backends.sqlite3.base django.db.migrations django.test django_stubs_ext filelock
    icalendar msgspec openpyxl platformdirs psycopg_pool pydantic.fields pydantic.main
    pydantic.type_adapter redis.asyncio segno twisted.internet.asyncioreactor
    twisted.internet.endpoints twisted.web.http
"""
_asking = threading.Lock()


class Forked:
    """As much of `subprocess.Popen` as the tests use. The streams must be real files."""

    def __init__(self, script_and_arguments, env, cwd, *, stdout, stderr, preloaded):
        self.args, self.returncode = script_and_arguments, None
        order = json.dumps([script_and_arguments, env, str(cwd)]).encode()
        news, their_end = os.pipe()
        with _asking:
            launcher = _launcher(order) if preloaded else _launcher()
            socket.send_fds(launcher, [order], [their_end, stdout.fileno(), stderr.fileno()])
        os.close(their_end)
        self._news = os.fdopen(news, "rb", buffering=0)
        self.pid = int(self._news.readline())

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._news], [], [], timeout)[0]:
            with self._news:
                self.returncode = int(self._news.readline())
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _launcher(*only_order):
    """It ends when this process does, and so closes the socket."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with theirs:
        command = [sys.executable, "-P", __file__, *only_order]
        environment |= {"OPENBLAS_NUM_THREADS": "1", "DJANGO_SETTINGS_MODULE": ""}
        subprocess.Popen(command, stdin=theirs, stdout=subprocess.DEVNULL, env=environment)
    return ours


def _take_orders():
    """Returns only in a new process, with what it is to run."""
    orders = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        order, descriptors, *_ = socket.recv_fds(orders, 1 << 18, 3)
        if not order:
            sys.exit()
        if os.fork() == 0:
            orders.close()
            _fork_and_report(descriptors[0])
            for stream, descriptor in enumerate(descriptors[1:], start=1):
                os.dup2(descriptor, stream)
                os.close(descriptor)
            return json.loads(order)
        for descriptor in descriptors:
            os.close(descriptor)


def _fork_and_report(news):
    """The child returns. The parent stays to report its id, and then how it ended."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if child := os.fork():
        with suppress(BrokenPipeError, KeyboardInterrupt):
            os.write(news, b"%d\n" % child)
            os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        os._exit(0)
    os.close(news)


def _take_on(arguments, variables, folder):
    sys.argv = arguments
    os.environ.clear()
    os.environ.update(variables)
    os.chdir(folder)
    paths = variables.get("PYTHONPATH", "").split(os.pathsep)
    sys.path[:0] = [sys.argv[0].rpartition(os.sep)[0], *filter(None, paths)]


if __name__ == "__main__":
    for library in LIBRARIES.split():
        importlib.import_module(library)
    if sys.argv[1:]:
        _take_on(*json.loads(sys.argv[1]))
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.quick_settings"
        importlib.import_module("golfsite.asgi")
        importlib.import_module("golfsite.urls")
    gc.freeze()
    gc.set_threshold(50_000)  # loading the project makes next to no garbage
    _take_on(*_take_orders())
    runpy.run_path(sys.argv[0], run_name="__main__")
