"""Work that a serving process does with nobody looking: settling what is due, and pushing."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import connection

from common import due
from inbox.push import sending

logger = logging.getLogger(__name__)

EVERY = 5


def start() -> None:
    """A thread each, so that a dead push service delays no result."""
    for name, work in (("settling", due.tick), ("pushing", sending.send_due)):
        threading.Thread(target=_repeat, args=[name, work], name=name, daemon=True).start()


def _repeat(name: str, work: Callable[[], None]) -> None:
    failing = False
    while True:
        time.sleep(EVERY)
        try:
            work()
            failing = False
        except Exception as error:
            if not failing:
                logger.warning("The %s failed, and will be tried again: %r", name, error)
            failing = True
        finally:
            connection.close()
