import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from clubs.roster import unasked
from clubs.roster.names import Fate
from clubs.roster.reading import Choices, Reading, read
from clubs.roster.rows import MAX_BYTES, Row
from common.errors import Refusal
from golfengine.scoring.handicaps import handicap_text

# A terminal may draw the marks that isolate a name in a sentence.
_NO_ISOLATES = str.maketrans("", "", "\u2068\u2069")


class Command(BaseCommand):
    help = "Print the names that a roster file would import, one a line. Changes nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a CSV, text, vCard or xlsx file, or - for standard input")
        parser.add_argument(
            "--encoding",
            default="",
            help="of a text file that is not UTF-8, UTF-16 or Windows-1252, such as cp1250",
        )
        parser.add_argument(
            "--handicaps",
            action="store_true",
            help="after each name, a tab and its starting handicap from a Handicap column",
        )

    def handle(self, *args: Any, file: str, encoding: str, handicaps: bool, **options: Any) -> None:
        try:
            b"A".decode(encoding or "utf-8", "replace")
        except (LookupError, ValueError):
            raise CommandError(f"There is no text encoding called {encoding}.") from None
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                reading = read(source.read(MAX_BYTES + 1), Choices(encoding))
            # The names that the page would add, even if it would leave others out.
            for named in [] if reading.doubts else reading.having(Fate.NAME):
                figure = f"\t{self._handicap(reading, named.row)}" if handicaps else ""
                self.stdout.write(named.text + figure)
            notes = unasked.notes(reading)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.message.translate(_NO_ISOLATES)) from None
        for note in notes:
            self._note(note)

    def _handicap(self, reading: Reading, row: Row) -> str:
        if problem := reading.handicap_problem(row):
            self._note(f"Row {row.number}: {problem}")
        return "" if (value := reading.handicap(row)) is None else handicap_text(value)

    def _note(self, note: str) -> None:
        self.stderr.write(note.translate(_NO_ISOLATES), str)
