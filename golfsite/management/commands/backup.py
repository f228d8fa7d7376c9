import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from golfsite.hosting import startup
from golfsite.hosting.backups.saving import save


class Command(BaseCommand):
    help = "Write everything, the secret key included, to one file. The server can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str | None, **options: Any) -> None:
        file = file or f"par45-{timezone.localtime():%Y-%m-%d-%H%M%S}.backup"
        try:
            with startup.explaining_database_errors():
                if file == "-":
                    save(sys.stdout.buffer)
                else:
                    self.stdout.write(f"Saved {_save_as(Path(file))} rows in {file}.")
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None


def _save_as(path: Path) -> int:
    if path.exists():
        raise CommandError(f"{path} already exists. Name a new file.")
    # Only its owner can read it, and it takes its name only once it is whole.
    descriptor, unfinished = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            rows = save(file)
            file.flush()
            os.fsync(descriptor)
        Path(unfinished).replace(path)
    finally:
        Path(unfinished).unlink(missing_ok=True)
    return rows
