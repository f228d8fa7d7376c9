import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from golfsite.hosting import environment
from golfsite.hosting.backups import restoring


class Command(BaseCommand):
    help = "Load a backup into an empty database of either kind. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="made by `backup`, or - for standard input")
        parser.add_argument(
            "--new-key",
            action="store_true",
            help="keep this server's secret key, which signs every browser out",
        )

    def handle(self, *args: Any, file: str, new_key: bool, **options: Any) -> None:
        try:
            source = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        with source:
            header, lines = restoring.read(source)
            take_key = header.secret_key != settings.SECRET_KEY and not new_key
            if take_key and environment.get("GOLF_SECRET_KEY"):
                raise CommandError(
                    "GOLF_SECRET_KEY is not the key that this backup's logins were signed with, so "
                    "guests would lose their rounds. Unset it, or set it to the secret_key on the "
                    "backup's first line (gzip -dc FILE | head -1), or pass --new-key."
                )
            rows = restoring.restore(header, lines)
        if take_key:
            environment.keep_secret_key(settings.DATA_DIR, header.secret_key)
        self.stdout.write(f"Restored {rows} rows from {header.made:%Y-%m-%d %H:%M} UTC.")
