"""Reading a backup into an empty database: all of it, or none."""

import gzip
import zlib
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.db import DataError, IntegrityError, connection
from django.db.models import Field, Model

from golfsite import __version__
from golfsite.hosting import database
from golfsite.hosting.backups import schema
from golfsite.hosting.backups.layout import End, Header, Table

Line = Header | Table | End | list[Any]

# Migrating and an idle server fill these in, so they do not show that a database is in use.
_BOOKKEEPING = {
    *("auth.permission", "contenttypes.contenttype"),
    *("common.chore", "common.solverqueue", "common.tally"),
}
_DAMAGED = "The backup is damaged or cut short, so nothing was restored"
_ROWS_A_BATCH = 1000


def read(file: BinaryIO) -> tuple[Header, Iterator[Line]]:
    lines = _lines(file)
    try:
        header = next(lines, None)
    except CommandError:
        header = None
    if not isinstance(header, Header):
        raise CommandError("That is not a file made by `backup`, or its start is damaged.")
    return header, lines


def restore(header: Header, lines: Iterator[Line]) -> int:
    """Returns the number of rows."""
    if not schema.latest().issuperset(header.migrations):
        raise CommandError(
            f"The backup is from a later release ({header.version}) than {__version__}. "
            "Upgrade first."
        )
    if header.secret_key:
        # For the migration that turns its signed logins into devices.
        settings.SECRET_KEY_FALLBACKS = [header.secret_key]
    models = {model._meta.label_lower: model for model in schema.models_after(header.migrations)}
    with database.to_ourselves(), schema.upgrading():
        require_empty("Restore into a new GOLF_DATA_DIR, or a new database at DATABASE_URL.")
        if (present := schema.applied()).difference(header.migrations):
            schema.drop(schema.models_after(present))
        # Loading at the backup's own schema lets later migrations convert the data as usual.
        schema.migrate_to(header.migrations)
        try:
            rows = _load(models, lines)
            connection.check_constraints()
        except (DataError, IntegrityError, LookupError, ValidationError, ValueError) as error:
            raise CommandError(f"{_DAMAGED}: {error}") from None
        for name, text in header.translations.items():
            if not (path := settings.OWN_TRANSLATIONS / Path(name).name).exists():
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(text)
    return rows


def require_empty(advice: str) -> None:
    for model in schema.models_after(schema.applied()):
        if model._meta.label_lower not in _BOOKKEEPING and model._base_manager.exists():
            table = model._meta.db_table
            raise CommandError(
                f"The database {database.place()} is not empty: {table} has rows. {advice}"
            )


def _lines(file: BinaryIO) -> Iterator[Line]:
    decoder = msgspec.json.Decoder(Line)
    try:
        # Reading to the end makes gzip compare its checksum.
        yield from map(decoder.decode, gzip.GzipFile(fileobj=file, mode="rb"))
    except (OSError, EOFError, ValueError, zlib.error, msgspec.DecodeError) as error:
        raise CommandError(f"{_DAMAGED}: {error}") from None


def _load(models: dict[str, type[Model]], lines: Iterator[Line]) -> int:
    headings: list[Any] = []
    loaded = 0
    for are_rows, run in groupby(lines, lambda line: isinstance(line, list)):
        if are_rows:
            loaded += _insert(models[headings[-1].model], headings[-1].fields, run)
        else:
            headings += run
    if not headings or headings.pop() != End(loaded):
        raise ValueError("some rows are missing.")
    for table in headings:
        if table.last_id:
            schema.set_last_id(models[table.model], table.last_id)
    return loaded


def _insert(model: type[Model], names: list[str], rows: Iterator[Any]) -> int:
    """By SQL, since saving a model would stamp its automatic dates afresh."""
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [by_name[name] for name in names]
    table = connection.ops.quote_name(model._meta.db_table)
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    count = 0
    with connection.cursor() as cursor:
        if model._meta.label_lower in _BOOKKEEPING:
            cursor.execute(f"DELETE FROM {table}")
        while batch := list(islice(rows, _ROWS_A_BATCH)):
            values = [[_stored(*pair) for pair in zip(fields, row, strict=True)] for row in batch]
            cursor.executemany(insert, values)
            count += len(batch)
    return count


def _stored(field: Field[Any, Any], value: Any) -> Any:
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)
