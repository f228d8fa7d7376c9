"""SQL that is run so often that PostgreSQL should plan it once. SQLite does so by itself."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections

_RUNS_BEFORE_KEEPING, _MOST_KEPT = 2, 500


def fetch(sql: str, values: Sequence[Any] | dict[str, Any]) -> list[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    # Django's log of queries cannot show a statement that was kept.
    keeps = database.vendor == "postgresql" and not database.queries_logged
    with (
        _keeping_cursor(database)
        if keeps and _has_its_own_sessions()
        else database.cursor() as cursor
    ):
        cursor.execute(sql, values)
        rows: list[tuple[Any, ...]] = cursor.fetchall()
    return rows


def _keeping_cursor(database: Any) -> Any:
    """Django's own write the values into the SQL, so that no two statements are the same."""
    database.ensure_connection()
    session = database.connection
    session.prepare_threshold, session.prepared_max = _RUNS_BEFORE_KEEPING, _MOST_KEPT
    usual, session.cursor_factory = session.cursor_factory, database.Database.Cursor
    try:
        return database.cursor()
    finally:
        session.cursor_factory = usual


@cache
def _has_its_own_sessions() -> bool:
    """A pooler lends another session for each transaction, and so makes up the process's id."""
    with connection.wrap_database_errors:
        connection.ensure_connection()
        (process,) = connection.connection.execute("SELECT pg_backend_pid()").fetchone()
    return bool(process == connection.connection.info.backend_pid)
