"""The one way in for work that the clock makes due, such as storing a result at its close.

Every request, socket and feed calls `settle` before it reads, so no reader has to. The serving
process also calls `tick` on a timer, so that people hear of it with nobody looking.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from common import statements

logger = logging.getLogger(__name__)

_declared: dict[str, Callable[[], None]] = {}
_timed: list[Callable[[], None]] = []
_settled_in: int | None = None


def declare(query: str, work: Callable[[], None]) -> None:
    """`query` is indexed SQL that finds a row while `work` is due. Any parameter is the time.

    Several processes may do the work at once.
    """
    _declared[query] = work


def on_timer(work: Callable[[], None]) -> None:
    """For work that no reader depends on. Several processes may do it at once."""
    _timed.append(work)


def tick() -> None:
    settle()
    for work in _timed:
        work()


def settle() -> None:
    """One query when nothing is due. Call it before taking any lock."""
    global _settled_in
    moment = timezone.now()
    now = connection.ops.adapt_datetimefield_value(moment)
    # Every request asks this, and the ORM would take twenty times as long to build it.
    questions = ", ".join(f"EXISTS ({query})" for query in _declared)
    (answers,) = statements.fetch(f"SELECT {questions}", [now] * questions.count("%s"))
    for work, is_due in zip(_declared.values(), answers, strict=True):
        if is_due:
            work()
    _settled_in = _quarter(moment)


@contextmanager
def failing_alone(complaint: str, *about: object) -> Iterator[None]:
    """One club's or group's fault must not fail everybody's requests. Its work stays due."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception(complaint, *about)


def an_hour_has_struck() -> bool:
    """In any zone, since this process last settled. It costs no query."""
    return _settled_in != _quarter(timezone.now())


def _quarter(moment: datetime) -> int:
    """Every zone is a whole number of quarter hours from UTC."""
    return int(moment.timestamp()) // (15 * 60)
