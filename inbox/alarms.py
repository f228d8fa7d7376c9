"""Messages that the clock brings on. An alarm goes in the transaction that sends its messages."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from common import due
from inbox.kinds import Kind
from inbox.models import Alarm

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
    ringing = Alarm.objects.filter(at__lte=timezone.now(), **which)
    for alarm in ringing.order_by("at", "id"):
        with due.failing_alone("The alarm for %s failed", alarm), transaction.atomic():
            if ringing.filter(pk=alarm.pk).delete()[0]:
                _senders[alarm.kind](alarm.about)
