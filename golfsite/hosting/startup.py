"""Getting the database and the static files ready, safely when processes start together."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = 45


def migrate() -> None:
    with database_to_ourselves():
        # With nothing to do, `migrate` would still spend half a second building every model.
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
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
            _require_recent_sqlite()
            with FileLock(settings.DATA_DIR / "migrate.lock"):
                yield
        else:
            with _postgres_lock():
                _limit_lock_waits()
                yield


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < (3, 35):
        raise CommandError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and storing a move needs 3.35 or "
            "later. Use a newer Python or system, or set DATABASE_URL to use PostgreSQL."
        )


@contextmanager
def _postgres_lock() -> Iterator[None]:
    """Held by a transaction on a second connection. Behind a pooler a session's would never end."""
    connection.ensure_connection()
    pool: Any = connection.pool  # type: ignore[attr-defined]
    try:
        with connection.wrap_database_errors, pool.connection() as holder, holder.transaction():
            holder.execute("SET LOCAL lock_timeout = 0")
            holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            tried = holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
            if not tried.fetchone()[0]:
                logger.info("Waiting for another process to finish migrating or restoring")
                holder.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
            yield
    finally:
        # So that every later connection starts with the limit on waits.
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]


def _limit_lock_waits() -> None:
    """Or one stuck transaction would hold up every move. A pooler refuses it as a parameter."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('lock_timeout'), quote_ident(current_database())")
        limit, database = cursor.fetchone()
        if limit == "0":
            cursor.execute(
                f"ALTER ROLE SESSION_USER IN DATABASE {database} SET lock_timeout = '5s'"
            )
