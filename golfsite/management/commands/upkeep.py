import os
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from golfsite.hosting import database
from golfsite.hosting.backups import schema
from golfsite.hosting.upkeep import schedule


class Command(BaseCommand):
    help = "Do now what `serve` does each day: a backup, and clearing away what has expired."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("chores", nargs="*", help="backup, clearing, or by default both")

    def handle(self, *args: Any, chores: list[str], **options: Any) -> None:
        if set(chores) - set(schedule.chores()):
            raise CommandError(
                "The chores are clearing and, unless GOLF_BACKUP_DIR is off, backup."
            )
        if hasattr(os, "nice"):
            os.nice(10)
        with database.explaining_errors():
            schema.applied()  # refuses a later release's database
            failed = [name for name in chores or schedule.chores() if not schedule.run(name)]
        if failed:
            raise CommandError(f"Not done: {', '.join(failed)}.")
