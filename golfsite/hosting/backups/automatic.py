"""The backups that the server makes by itself, in GOLF_BACKUP_DIR."""

import logging
import re
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from golfsite.hosting.backups.saving import save_as

logger = logging.getLogger(__name__)

KEPT = 14

# Unlike the names that `backup` gives, so that one made by hand is never removed.
_OURS = re.compile(r"par45-(?:daily|upgrade)-(\d{4}-\d\d-\d\d)(-\d{6}|-again)?\.backup")


def daily() -> str:
    """Older backups go only once this one has been read back, from a database that is sound."""
    now = timezone.localtime()
    if damage := _damage():
        save_as(path := _todays("damaged", "again"))
        raise CommandError(f"The database is damaged ({damage}). What could be read is in {path}.")
    rows = save_as(path := _todays("daily", f"{now:%H%M%S}"))
    days = {
        file: found[1] for file in path.parent.iterdir() if (found := _OURS.fullmatch(file.name))
    }
    old = sorted(set(days.values()) - {str(now.date())}, reverse=True)[KEPT - 1 :]
    for file, day in days.items():
        if day in old:
            file.unlink()
    return f"Saved {rows} rows in {path}, and read them back."


def before_upgrade() -> None:
    try:
        # Later tries share a name, or a server that keeps failing to start would fill the disk.
        save_as(path := _todays("upgrade", "again"))
    except OSError as error:
        raise CommandError(
            f"Nothing was upgraded, since no backup could be made first: {error}. "
            "Make room, or set GOLF_BACKUP_DIR to another folder."
        ) from None
    logger.info("Upgrading the database. The release being left can restore %s", path)


def _todays(kind: str, if_taken: str) -> Path:
    """The day's first is never replaced: the database may since have been lost."""
    assert settings.BACKUP_DIR is not None
    settings.BACKUP_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = settings.BACKUP_DIR / f"par45-{kind}-{timezone.localdate()}.backup"
    return path.with_stem(f"{path.stem}-{if_taken}") if path.exists() else path


def _damage() -> str | None:
    if connection.vendor != "sqlite":
        return None
    with connection.cursor() as cursor:
        (verdict,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    return None if verdict == "ok" else str(verdict)
