"""Starting the daily chores. Every serving process looks, and the database lets one have each."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from analysis.designer import prepare_dailies
from common.models import Chore
from golfsite.hosting.backups import automatic
from golfsite.hosting.upkeep import clearing
from moderation import server_health

logger = logging.getLogger(__name__)

QUIET_HOUR = 4
RETRY_AFTER = timedelta(hours=1)

_LOOK_EVERY = 60


def chores() -> dict[str, Callable[[], str]]:
    """Each returns a line for the log. The backup is first, so it holds what is then cleared."""
    backup = {"backup": automatic.daily} if settings.BACKUP_DIR else {}
    return {**backup, "clearing": clearing.clear}


def start() -> None:
    """Call before serving, so that not even the first visitor waits for a daily course."""
    prepare_dailies()
    threading.Thread(target=_keep_looking, name="upkeep", daemon=True).start()


def claim_due() -> list[str]:
    """A chore that fails, or whose process dies, falls due again after RETRY_AFTER."""
    now, claimed = timezone.now(), []
    for name in chores():
        chore, _ = Chore.objects.get_or_create(name=name, defaults={"due": now})
        as_read = Chore.objects.filter(name=name, due=chore.due)
        if chore.due <= now and as_read.update(due=now + RETRY_AFTER):
            claimed.append(name)
    return claimed


def run(name: str) -> bool:
    """Do one chore now, and record how it went."""
    try:
        logger.info("%s", chores()[name]())
    except Exception as error:
        logger.error("The daily %s failed: %s", name, error)
        outcome: dict[str, object] = {"error": str(error) or repr(error)}
        outcome["due"] = timezone.now() + RETRY_AFTER
    else:
        now = timezone.localtime()
        quiet = now.replace(hour=QUIET_HOUR, minute=0, second=0, microsecond=0)
        outcome = {"error": "", "done": now, "due": quiet + timedelta(days=quiet <= now)}
    Chore.objects.update_or_create(name=name, defaults=outcome)
    return not outcome["error"]


def _keep_looking() -> None:
    # A backup that fell due while the server was down is made at once.
    time.sleep(2 if settings.BACKUP_DIR else _LOOK_EVERY)
    while True:
        try:
            server_health.publish_queue()
            prepare_dailies()
            due = claim_due()
            connection.close()
            if due:
                # In a process of its own, it never holds this one's interpreter against a move.
                command = [sys.executable, "-P", "-m", "golfsite", "upkeep", *due]
                path = {"PYTHONPATH": os.pathsep.join(sys.path)}
                subprocess.run(command, stdin=subprocess.DEVNULL, env=os.environ | path)
        except Exception as error:
            logger.warning("Upkeep could not start, and will be tried again: %r", error)
            connection.close()
        time.sleep(_LOOK_EVERY)
