from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction

from common.codes import new_code
from golfsite.demo import world
from golfsite.hosting import startup
from golfsite.hosting.backups import restoring


class Command(BaseCommand):
    help = "Fill an empty database with made-up players, a group and a club, to look around in."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        restoring.require_empty("The demo would mix with them: use a new GOLF_DATA_DIR.")
        self.stdout.write("Playing a few weeks of golf…")
        password = new_code()
        with transaction.atomic():
            world.build(password)
        self.stdout.write(f"Serve it, and sign in as {world.USERNAME} with the password {password}")
