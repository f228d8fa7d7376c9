"""Writing a backup while the server plays on."""

import gzip
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.models import Model
from django.utils import timezone
from filelock import FileLock

from common.codes import new_code
from golfsite import __version__
from golfsite.hosting import database
from golfsite.hosting.backups import restoring, schema
from golfsite.hosting.backups.layout import End, Header, Table

_ROWS_A_BATCH = 2000


def save_as(path: Path) -> int:
    """Only its owner can read the file, which takes its name once it has been read back whole."""
    note = settings.DATA_DIR / "backup.unfinished"
    with FileLock(settings.DATA_DIR / "backup.lock"):
        # The note says where the last backup was being written, in case it was killed.
        with suppress(OSError):
            Path(os.fsdecode(note.read_bytes())).unlink()
        unfinished = path.absolute().with_name(f".par45-unfinished-{new_code()}")
        note.write_bytes(bytes(unfinished))
        try:
            unfinished.touch(mode=0o600, exist_ok=False)
            with unfinished.open("w+b") as file:
                rows = save(file)
                file.flush()
                os.fsync(file.fileno())
                file.seek(0)
                _read_back(file, rows)
            unfinished.replace(path)
        finally:
            note.unlink()
            unfinished.unlink(missing_ok=True)
    return rows


def save(file: BinaryIO) -> int:
    """Returns the number of rows."""
    rows = 0
    with _snapshot(), gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:

        def write(line: object) -> None:
            packed.write(msgspec.json.encode(line) + b"\n")

        if not (migrations := sorted(schema.applied())):
            raise CommandError(f"The database {database.place()} has never been used.")
        models = {model._meta.label_lower: model for model in schema.models_after(migrations)}
        key = "" if "players.device" in models else settings.SECRET_KEY
        own = {path.name: path.read_bytes() for path in settings.OWN_TRANSLATIONS.glob("*.po")}
        write(Header(timezone.now(), key, migrations, __version__, own))
        for label, model in models.items():
            fields = [field.attname for field in model._meta.local_concrete_fields]
            write(Table(label, fields, schema.last_id(model)))
            for row in _rows(model, fields):
                write(row)
                rows += 1
        write(End(rows))
    return rows


def _read_back(file: BinaryIO, rows: int) -> None:
    """As `restore` would, which also compares the file's checksum."""
    found = sum(isinstance(line, list) for line in restoring.read(file)[1])
    if found != rows:
        raise CommandError(f"{rows} rows were written, but {found} could be read back.")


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
    if connection.vendor == "sqlite":
        # Django's transactions would take the write lock as they begin.
        begin = "BEGIN DEFERRED"
    else:
        begin = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            connection.rollback()
