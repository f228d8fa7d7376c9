"""How the server is doing, for the operator's page."""

import shutil
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Q, Sum
from django.utils import timezone

from analysis import findings
from common.codes import new_code
from common.models import Chore, SolverQueue
from courses.models import Scorecard
from inbox.push import sending
from players.models import FailedMail

LOW_BYTES = 500 * 1024**2
_ONLINE_FOR = timedelta(minutes=10)
_QUEUE_LEASE = timedelta(seconds=90)
_PROCESS = new_code()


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
        "failed_push_count": sending.failures().count(),
        "failed_push": sending.failures()[:5],
    }


def publish_queue() -> None:
    """For whichever process shows the operator's page. Without Redis there is only this one."""
    if settings.REDIS_URL:
        lease = {"length": findings.queue_length(), "expires": timezone.now() + _QUEUE_LEASE}
        SolverQueue.objects.update_or_create(process=_PROCESS, defaults=lease)
