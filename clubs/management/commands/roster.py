import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from clubs import roster
from common.errors import Refusal


class Command(BaseCommand):
    help = "Print the names that a roster file would import, one a line. Changes nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a CSV, text or xlsx file, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                read = roster.from_file(source.read(roster.MAX_BYTES + 1))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        for note in read.notes:
            self.stderr.write(note, str)
        self.stdout.write("\n".join(read.names))
