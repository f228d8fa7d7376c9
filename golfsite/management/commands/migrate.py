from typing import Any

from django.core.management.commands import migrate

from golfsite.hosting import startup

_DEVELOPERS_OPTIONS = ("app_label", "check_unapplied", "fake", "plan", "prune", "run_syncdb")


class Command(migrate.Command):
    help = "Upgrade the database as `serve` does: after a backup, and all at once or not at all."

    def handle(self, *args: Any, **options: Any) -> None:
        if any(options[name] for name in _DEVELOPERS_OPTIONS):
            super().handle(*args, **options)
        else:
            startup.migrate()
            if options["verbosity"]:
                self.stdout.write("The database is up to date.")
