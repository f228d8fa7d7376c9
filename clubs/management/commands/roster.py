import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from clubs import roster
from common.errors import Refusal

# A terminal may draw the marks that isolate a name in a sentence.
_NO_ISOLATES = str.maketrans("", "", "\u2068\u2069")


class Command(BaseCommand):
    help = "Print the names that a roster file would import, one a line. Changes nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a CSV, text or xlsx file, or - for standard input")
        parser.add_argument(
            "--encoding",
            default="",
            help="of a text file that is not UTF-8, UTF-16 or Windows-1252, such as cp1250",
        )

    def handle(self, *args: Any, file: str, encoding: str, **options: Any) -> None:
        try:
            b"A".decode(encoding or "utf-8", "replace")
        except (LookupError, ValueError):
            raise CommandError(f"There is no text encoding called {encoding}.") from None
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                read = roster.from_file(source.read(roster.MAX_BYTES + 1), encoding)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.message.translate(_NO_ISOLATES)) from None
        for note in read.notes:
            self.stderr.write(note.translate(_NO_ISOLATES), str)
        self.stdout.write("\n".join(read.names))
