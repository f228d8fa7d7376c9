import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from golfsite.hosting.backups import restoring


class Command(BaseCommand):
    help = "Load a backup into an empty database of either kind. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="made by `backup`, or - for standard input")
        parser.add_argument("--new-key", action="store_true", help="has no effect")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            source = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        with source:
            header, lines = restoring.read(source)
            rows = restoring.restore(header, lines)
        self.stdout.write(f"Restored {rows} rows from {header.made:%Y-%m-%d %H:%M} UTC.")
