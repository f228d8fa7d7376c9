"""Clearing away what has expired, in writes so short that no move waits long for one."""

import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet
from django.utils import timezone

from analysis.models import Finding
from common.models import SocketCount, SolverQueue, Tally
from identity.models import WAITS_FOR, DeviceRequest, LostPhoneLink
from inbox.models import Message, Pushed
from players import repeats
from players.models import Device, FailedMail, OneUseLink, Player, SentForm, Token

IDLE = timedelta(days=30)
# Nothing records when a token was last used.
IDLE_WITH_A_TOKEN = timedelta(days=365)
READ_MESSAGES = timedelta(days=90)

_ROWS_A_WRITE = 50
_BETWEEN_WRITES = 0.05


def clear() -> str:
    now = timezone.now()
    expired: dict[str, QuerySet[Any]] = {
        "logins": Device.objects.exclude(pk__in=Device.objects.unexpired()),
        "links": OneUseLink.objects.filter(expires__lte=now),
        "forms": SentForm.objects.filter(sent__lte=now - repeats.LIFETIME),
        "lost phone links": LostPhoneLink.objects.filter(expires__lte=now),
        "device requests": DeviceRequest.objects.filter(made__lte=now - WAITS_FOR),
        "tallies": Tally.objects.filter(expires__lte=now),
        "socket counts": SocketCount.objects.filter(expires__lte=now),
        "queue lengths": SolverQueue.objects.filter(expires__lte=now),
        "mail failures": FailedMail.objects.filter(at__lte=now - IDLE),
        "messages": Message.objects.filter(
            Q(read=True, at__lte=now - READ_MESSAGES) | Q(until__lte=now)
        ),
        "pushes": Pushed.objects.filter(at__lte=now - timedelta(days=2)),
        "solver answers": Finding.objects.stale(),
    }
    counts = {what: _delete(rows) for what, rows in expired.items()}
    counts["empty guests"] = _delete(_empty_guests())
    cleared = ", ".join(f"{what}: {count}" for what, count in counts.items() if count)
    return f"Cleared away {cleared or 'nothing'}."


def _empty_guests() -> QuerySet[Player]:
    """Any row at all that points at a guest keeps them, so a new kind of record is safe too."""
    now = timezone.now()
    guests = Player.objects.filter(username=None, offered_to=None, is_staff=False, is_active=True)
    guests = guests.filter(joined__lte=now - IDLE).exclude(devices__renewed__gt=now - IDLE)
    has_token = Exists(Token.objects.filter(player=OuterRef("pk")))
    guests = guests.filter(~has_token | Q(joined__lte=now - IDLE_WITH_A_TOKEN))
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.related_model not in (Token, Device):
            rows = relation.related_model._default_manager
            guests = guests.exclude(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return guests


def _delete(rows: QuerySet[Any]) -> int:
    deleted = 0
    for keys in _batches(rows):
        batch = {"pk__in": keys}
        with transaction.atomic():
            # Locked and then judged afresh, since a guest may have teed off in the meantime.
            list(rows.model.objects.filter(**batch).order_by("pk").select_for_update().values("pk"))
            deleted += rows.filter(**batch).delete()[1].get(rows.model._meta.label, 0)
        time.sleep(_BETWEEN_WRITES)
    return deleted


def _batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), _ROWS_A_WRITE):
        yield keys[start : start + _ROWS_A_WRITE]
