import socket
import sys
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from typing import Any

from channels.routing import get_default_application
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from common.ui.links import is_loopback
from golfsite.hosting import environment, garbage, startup, workers
from golfsite.hosting.upkeep import schedule, timer


class Command(BaseCommand):
    help = "Migrate, then serve pages, static files and sockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--workers", type=int, default=1, help="more than one needs PostgreSQL and Redis"
        )
        parser.add_argument("--worker-fd", type=int, help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        host, count = options["host"], options["workers"]
        if options["worker_fd"] is not None:
            workers.stop_with_supervisor()
            listener = socket.socket(fileno=options["worker_fd"])
            _allow_addresses(host, listener.getsockname()[1])
            return _serve(listener)
        _check_workers(count)
        listener = _listen(host, options["port"])
        startup.migrate()
        startup.collect_static()
        self._announce(_allow_addresses(host, listener.getsockname()[1]))
        if count == 1:
            return _serve(listener)
        return workers.supervise(count, listener, [f"--host={host}"])

    def _announce(self, url: str) -> None:
        self.stdout.write(f"Par 45 is at {url}/")
        shared = settings.PUBLIC_URL or settings.NETWORK_URL or url
        if not is_loopback(shared):
            self.stdout.write(f"Share this address: {shared}/")
        elif settings.PUBLIC_URL:
            self.stdout.write("Links work only on this machine until GOLF_URL names it to others.")
        else:
            self.stdout.write(
                "Only this machine can reach it. For phones on your network: "
                "make run HOST=0.0.0.0 (or golfsite serve --host 0.0.0.0)"
            )
        self.stdout.write(f"Data is in {settings.DATA_DIR}. Ctrl+C stops the server.")
        self.stdout.flush()


def _check_workers(count: int) -> None:
    if count < 1:
        raise CommandError("--workers must be 1 or more.")
    if count > 1 and sys.platform == "win32":
        raise CommandError("Windows cannot share one port between workers. Run one worker.")
    if count > 1 and not settings.REDIS_URL:
        raise CommandError(
            "More than one worker needs Redis, or watchers on one process would not hear of "
            "holes finished on another. Set REDIS_URL, or run one worker."
        )
    if count > 1 and connection.vendor != "postgresql":
        raise CommandError(
            "More than one worker needs PostgreSQL, since SQLite takes one writer at a time. "
            "Set DATABASE_URL, or run one worker."
        )


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, OverflowError, UnicodeError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. "
            "Choose another with --host and --port (with make: HOST= and PORT=)."
        ) from None
    # Accepted sockets inherit this. Without it a small answer can wait 40 ms for an earlier one.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_addresses(host: str, port: int) -> str:
    """Answer to the addresses being served, and return the one to open on this machine."""
    names = [environment.url_host(host)]
    everywhere = host in environment.ANY_ADDRESS
    # With GOLF_URL the machine's own addresses may be a container's, which nobody can reach.
    if everywhere and not settings.PUBLIC_URL:
        machine = socket.gethostname()
        names += [machine, f"{machine}.local"]
        with suppress(OSError):
            names += socket.gethostbyname_ex(machine)[2]
        if address := environment.network_address():
            names.append(address)
            settings.NETWORK_URL = f"http://{address}:{port}"
    settings.ALLOWED_HOSTS += names
    return f"http://{'127.0.0.1' if everywhere else names[0]}:{port}"


def _serve(listener: socket.socket) -> None:
    from golfsite.hosting import daphne_server

    application = get_default_application()
    _allow_many_sockets()
    listener.setblocking(False)
    garbage.collect_in_short_pauses()
    # A commit takes the interpreter back several times, and by default waits 5 ms for it each time.
    sys.setswitchinterval(0.001)
    schedule.start()
    timer.start()
    daphne_server.run(application, listener)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
