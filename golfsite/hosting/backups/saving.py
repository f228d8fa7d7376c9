"""Writing a backup while the server plays on."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import msgspec
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from golfsite.hosting import startup
from golfsite.hosting.backups import schema
from golfsite.hosting.backups.layout import End, Header, Table

_ROWS_A_BATCH = 2000


def save(file: BinaryIO) -> int:
    """Returns the number of rows."""
    rows = 0
    with _snapshot(), gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:

        def write(line: object) -> None:
            packed.write(msgspec.json.encode(line) + b"\n")

        if not (migrations := sorted(schema.applied())):
            raise CommandError(f"The database {startup.database_place()} has never been used.")
        write(Header(timezone.now(), settings.SECRET_KEY, migrations))
        for model in schema.models_after(migrations, "The database"):
            fields = [field.attname for field in model._meta.local_concrete_fields]
            write(Table(model._meta.label_lower, fields, schema.last_id(model)))
            for row in _rows(model, fields):
                write(row)
                rows += 1
        write(End(rows))
    return rows


def _rows(model: type[Model], fields: list[str]) -> Iterator[tuple[Any, ...]]:
    """A batch at a time, so that a table is never all in memory."""
    table = model._base_manager.order_by("pk").values_list("pk", *fields)
    batch = list(table[:_ROWS_A_BATCH])
    while batch:
        yield from (row[1:] for row in batch)
        batch = list(table.filter(pk__gt=batch[-1][0])[:_ROWS_A_BATCH])


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read inside sees the same moment, and no writer waits for it."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # Our usual transactions take the write lock as they begin.
            connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
        with transaction.atomic():
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
