"""Getting the database and the static files ready, safely when processes start together."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import OperationalError, connection
from filelock import FileLock

_MIGRATION_LOCK = 45


def migrate() -> None:
    try:
        with _alone():
            call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        place = (
            "at DATABASE_URL" if connection.vendor == "postgresql" else f"in {settings.DATA_DIR}"
        )
        raise CommandError(f"Cannot use the database {place}: {error}") from None
    finally:
        connection.close()


def collect_static() -> None:
    root = settings.STATIC_ROOT
    done = root.with_suffix(".done")
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not (done.exists() and root.is_dir()):
            shutil.rmtree(root.parent, ignore_errors=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            done.touch()


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
            cursor.execute("RESET lock_timeout")
