"""Getting the database and the static files ready, safely when processes start together."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from filelock import FileLock

_MIGRATION_LOCK = 45


def migrate() -> None:
    with database_to_ourselves():
        call_command("migrate", interactive=False, verbosity=0)


def collect_static() -> None:
    root = settings.STATIC_ROOT
    done = root.with_suffix(".done")
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not (done.exists() and root.is_dir()):
            shutil.rmtree(root.parent, ignore_errors=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            done.touch()


def database_place() -> str:
    return "at DATABASE_URL" if connection.vendor == "postgresql" else f"in {settings.DATA_DIR}"


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise CommandError(f"Cannot use the database {database_place()}: {error}") from None
    finally:
        connection.close()


@contextmanager
def database_to_ourselves() -> Iterator[None]:
    """Waits for any other process that is migrating or restoring, on this host or another."""
    with explaining_database_errors():
        if connection.vendor == "sqlite":
            with FileLock(settings.DATA_DIR / "migrate.lock"):
                yield
            return
        try:
            with connection.cursor() as cursor:
                cursor.execute("SET lock_timeout = 0")
                cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            yield
        finally:
            # Ending the session drops the lock and the setting, whatever state it was left in.
            connection.close()
            connection.close_pool()  # type: ignore[attr-defined]
