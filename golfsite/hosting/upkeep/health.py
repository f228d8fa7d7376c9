"""How the server is doing, for /healthz and for the operator's page."""

import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import Q, Sum
from django.utils import timezone

from analysis import findings
from common.codes import new_code
from common.models import Chore, SolverQueue, Tally
from courses.models import Scorecard
from players.models import FailedMail

FULL_BYTES = 1024**2
LOW_BYTES = 500 * 1024**2

_TRUSTED_FOR = 2.0
_ONLINE_FOR = timedelta(minutes=10)
_QUEUE_LEASE = timedelta(seconds=90)
_PROCESS = new_code()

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


def summary() -> dict[str, Any]:
    now = timezone.now()
    chores = Chore.objects.in_bulk()
    backup = chores.get("backup")
    lately = Q(moved__gt=now - _ONLINE_FOR) | Q(started__gt=now - _ONLINE_FOR)
    elsewhere = SolverQueue.objects.filter(expires__gt=now).exclude(process=_PROCESS)
    free = shutil.disk_usage(settings.DATA_DIR).free
    mail = FailedMail.objects.select_related("player").order_by("-id")
    return {
        "backup_dir": settings.BACKUP_DIR,
        "backup": backup,
        "backup_late": backup and backup.done and now - backup.done > timedelta(hours=36),
        "clearing": chores.get("clearing"),
        "free": free,
        "low": free < LOW_BYTES,
        "online": Scorecard.objects.filter(lately).values("player").distinct().count(),
        "queue": findings.queue_length() + elsewhere.aggregate(n=Sum("length", default=0))["n"],
        "failed_mail_count": mail.count(),
        "failed_mail": mail[:5],
    }


def publish_queue() -> None:
    """For whichever process shows the operator's page. Without Redis there is only this one."""
    if settings.REDIS_URL:
        lease = {"length": findings.queue_length(), "expires": timezone.now() + _QUEUE_LEASE}
        SolverQueue.objects.update_or_create(process=_PROCESS, defaults=lease)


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
