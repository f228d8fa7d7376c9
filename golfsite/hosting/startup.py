"""Getting the database and the static files ready, safely when processes start together."""

import shutil

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock

from golfsite.hosting import database
from golfsite.hosting.backups import automatic, schema


def migrate() -> None:
    with database.to_ourselves():
        if (applied := schema.applied()) != schema.latest():
            if applied and settings.BACKUP_DIR:
                automatic.before_upgrade()
            with schema.upgrading():
                pass


def collect_static() -> None:
    root = settings.STATIC_ROOT
    done = root.with_suffix(".done")
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not (done.exists() and root.is_dir()):
            shutil.rmtree(root.parent, ignore_errors=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            done.touch()
