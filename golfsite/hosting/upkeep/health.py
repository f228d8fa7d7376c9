"""Whether moves can be stored, for /healthz."""

import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.utils import timezone

from common.models import Tally

FULL_BYTES = 1024**2

_TRUSTED_FOR = 2.0

_trying = threading.Lock()
_written_at = _failed_at = float("-inf")


def fault() -> str | None:
    """Why moves could not be stored just now, if they could not."""
    # SQLite may still find room inside its log for one small write.
    if connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA_DIR).free < FULL_BYTES:
        return "the disk is full"
    try:
        Tally.objects.exists()
    except DatabaseError:
        return "the database is not answering"
    asked_at = time.monotonic()
    with _trying:
        trusted = asked_at - _written_at < _TRUSTED_FOR
        # Those who queued behind a write that failed share its answer.
        writable = trusted or (_failed_at < asked_at and _try_a_write())
    return None if writable else "the database cannot be written"


def _try_a_write() -> bool:
    global _written_at, _failed_at
    try:
        with _without_waiting_for_the_disk():
            row = Tally(key="healthz", expires=timezone.now())
            Tally.objects.bulk_create(
                [row], update_conflicts=True, unique_fields=["key"], update_fields=["expires"]
            )
    except DatabaseError:
        _failed_at = time.monotonic()
        return False
    _written_at = time.monotonic()
    return True


@contextmanager
def _without_waiting_for_the_disk() -> Iterator[None]:
    """The write is real, but nothing is lost with it, so it is not flushed."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET LOCAL synchronous_commit = off")
                yield
        elif connection.in_atomic_block:
            yield
        else:
            cursor.execute("PRAGMA synchronous = NORMAL")
            try:
                yield
            finally:
                cursor.execute("PRAGMA synchronous = FULL")
