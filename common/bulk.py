"""Many rows at once: written in a fixed number of statements, or read in little memory."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import CASCADE, SET_NULL, ManyToOneRel, Model, QuerySet

# Since SQLite 3.32, and we need 3.35. Django 5.2 still assumes 999.
_SQLITE_PARAMETERS = 32_766
_CHUNK = 500

_Row = TypeVar("_Row", bound=Model)


def allow_large_batches(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    if connection.vendor == "sqlite":
        connection.features.max_query_params = _SQLITE_PARAMETERS


def newest_first(rows: QuerySet[_Row]) -> Iterator[_Row]:
    """By key and not by cursor, so that a slow download holds nothing open in the database."""
    remaining = rows = rows.order_by("-pk")
    while chunk := list(remaining[:_CHUNK]):
        yield from chunk
        remaining = rows.filter(pk__lt=chunk[-1].pk)


def delete(rows: QuerySet[Any]) -> None:
    """Django's `delete` loads rows that others point at, and removes them a hundred at a time.

    Call in a transaction. `rows` must not be chosen by anything that goes with them.
    """
    meta, ids = rows.model._meta, rows.values("pk")
    for relation in meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            name = relation.field.name
            pointing = QuerySet[Any](relation.field.model).filter(**{f"{name}__in": ids})
            # The database refuses to lose a row that any other kind points at.
            if relation.on_delete is CASCADE:
                delete(pointing)
            elif relation.on_delete is SET_NULL:
                pointing.update(**{name: None})
    select, parameters = ids.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"DELETE FROM {meta.db_table} WHERE {meta.pk.column} IN ({select})", parameters
        )
