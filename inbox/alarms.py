"""Messages that the clock brings on. An alarm goes in the transaction that sends its messages."""

import logging
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from inbox.kinds import Kind
from inbox.models import Alarm

logger = logging.getLogger(__name__)

DUE = "SELECT 1 FROM inbox_alarm WHERE at <= %s"

_senders: dict[str, Callable[[int], None]] = {}


def declare(kind: Kind[Any], sender: Callable[[int], None]) -> None:
    """`sender` gets the id that the alarm is about. It may be late, so it must check the facts."""
    _senders[kind.code] = sender


def set_for(kind: Kind[Any], about: int, at: datetime) -> None:
    alarm = Alarm(kind=kind.code, about=about, at=at)
    Alarm.objects.bulk_create(
        [alarm], update_conflicts=True, unique_fields=["kind", "about"], update_fields=["at"]
    )


def ring_all_due(**which: Any) -> None:
    due = Alarm.objects.filter(at__lte=timezone.now(), **which)
    for alarm in due.order_by("at", "id"):
        try:
            with transaction.atomic():
                if due.filter(pk=alarm.pk).delete()[0]:
                    _senders[alarm.kind](alarm.about)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            # It stays due. One club's fault must not fail everybody's requests.
            logger.exception("The alarm for %s failed", alarm)
