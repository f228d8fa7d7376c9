import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from golfsite.hosting import database
from golfsite.hosting.backups.saving import save, save_as


class Command(BaseCommand):
    help = "Write everything to one file. The server can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str | None, **options: Any) -> None:
        file = file or f"par45-{timezone.localtime():%Y-%m-%d-%H%M%S}.backup"
        try:
            with database.explaining_errors():
                if file == "-":
                    save(sys.stdout.buffer)
                elif Path(file).exists():
                    raise CommandError(f"{file} already exists. Name a new file.")
                else:
                    self.stdout.write(f"Saved {save_as(Path(file))} rows in {file}.")
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
