"""The day's backup in GOLF_BACKUP_DIR. Older ones go only once it has been read back whole."""

import os
import re
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.utils import timezone
from filelock import FileLock

from golfsite.hosting.backups import restoring, saving
from golfsite.hosting.backups.layout import End, Table

KEPT = 14

# Unlike the names that `backup` gives, so that one made by hand is never removed.
_DAILY = re.compile(r"par45-daily-(\d{4}-\d\d-\d\d)(-\d{6})?\.backup")


def make() -> str:
    folder = settings.BACKUP_DIR
    assert folder is not None
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(settings.DATA_DIR / "backup.lock"):
        now = timezone.localtime()
        path = folder / f"par45-daily-{now.date()}.backup"
        if path.exists():
            # The database may since have been lost, or restored from an older backup.
            path = path.with_stem(f"{path.stem}-{now:%H%M%S}")
        # One name, so that the next attempt replaces what a killed one left.
        unfinished = folder / ".unfinished"
        try:
            rows = _write(unfinished)
            check(unfinished, rows)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
        _remove_old(folder, str(now.date()))
    return f"Saved {rows} rows in {path}, and read them back."


def check(path: Path, rows: int) -> None:
    """Reads every line as `restore` would, which also compares the file's checksum."""
    found, width, line = 0, None, None
    with path.open("rb") as file:
        for line in restoring.read(file)[1]:
            if isinstance(line, Table):
                width = len(line.fields)
            elif isinstance(line, list) and len(line) == width:
                found += 1
    if found != rows or line != End(rows):
        raise CommandError(f"{rows} rows were written, but {found} could be read back.")


def _remove_old(folder: Path, today: str) -> None:
    days = {path: match[1] for path in folder.iterdir() if (match := _DAILY.fullmatch(path.name))}
    old = sorted(set(days.values()) - {today}, reverse=True)[KEPT - 1 :]
    for path, day in days.items():
        if day in old:
            path.unlink()


def _write(path: Path) -> int:
    # It holds the secret key.
    path.touch(mode=0o600)
    with path.open("wb") as file:
        rows = saving.save(file)
        file.flush()
        os.fsync(file.fileno())
    return rows
