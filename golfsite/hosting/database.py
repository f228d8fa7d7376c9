"""What commands need of the database: plain errors, and a turn alone with it."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from filelock import FileLock

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = 45
# Or one stuck transaction would hold up every move, and a crash could lose an answered one.
_ROLE_SETTINGS = {"lock_timeout": ("0", "'5s'"), "synchronous_commit": ("off", "on")}


def place() -> str:
    return "at DATABASE_URL" if connection.vendor == "postgresql" else f"in {settings.DATA_DIR}"


@contextmanager
def explaining_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise CommandError(f"Cannot use the database {place()}: {error}") from None
    finally:
        connection.close()


@contextmanager
def to_ourselves() -> Iterator[None]:
    """Waits for any other process that is migrating or restoring, on this host or another."""
    with explaining_errors():
        if connection.vendor == "sqlite":
            _require_recent_sqlite()
            with FileLock(settings.DATA_DIR / "migrate.lock"):
                yield
        else:
            with _postgres_lock():
                _mend_role_settings()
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
        # So that every later connection starts with the role's settings.
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]


def _mend_role_settings() -> None:
    """On the role, since a pooler refuses them as a connection's parameters."""
    with connection.cursor() as cursor:
        for name, (unsafe, safe) in _ROLE_SETTINGS.items():
            cursor.execute("SELECT current_setting(%s), quote_ident(current_database())", [name])
            value, database = cursor.fetchone()
            if value == unsafe:
                cursor.execute(
                    f"ALTER ROLE SESSION_USER IN DATABASE {database} SET {name} = {safe}"
                )
