"""Clearing away what has expired, in writes so short that no move waits long for one."""

import time
from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet
from django.utils import timezone

from analysis.models import Finding
from common.models import KeptAnswer, SocketCount, SolverQueue, Tally
from friends.groups.models import GroupMember
from players.models import FailedMail, OneUseLink, Player, Token

IDLE = timedelta(days=30)
# Nothing records when a token was last used.
IDLE_WITH_A_TOKEN = timedelta(days=365)

_ROWS_A_WRITE = 50
_BETWEEN_WRITES = 0.05


def clear() -> str:
    now = timezone.now()
    expired: dict[str, QuerySet[Any]] = {
        "logins": Session.objects.filter(expire_date__lte=now),
        "links": OneUseLink.objects.filter(expires__lte=now),
        "form answers": KeptAnswer.objects.filter(expires__lte=now),
        "tallies": Tally.objects.filter(expires__lte=now),
        "socket counts": SocketCount.objects.filter(expires__lte=now),
        "queue lengths": SolverQueue.objects.filter(expires__lte=now),
        "mail failures": FailedMail.objects.filter(at__lte=now - IDLE),
        "solver answers": Finding.objects.stale(),
    }
    counts = {what: _delete(rows) for what, rows in expired.items()}
    counts["empty guests"] = _delete(_empty_guests(), sparing=_seen_lately())
    GroupMember.objects.filter(link_expires__lte=now).update(link_digest=None, link_expires=None)
    cleared = ", ".join(f"{what}: {count}" for what, count in counts.items() if count)
    return f"Cleared away {cleared or 'nothing'}."


def _empty_guests() -> QuerySet[Player]:
    """Any row at all that points at a guest keeps them, so a new kind of record is safe too."""
    now = timezone.now()
    guests = Player.objects.filter(username=None, offered_to=None, is_staff=False, is_active=True)
    guests = guests.filter(joined__lte=now - IDLE)
    has_token = Exists(Token.objects.filter(player=OuterRef("pk")))
    guests = guests.filter(~has_token | Q(joined__lte=now - IDLE_WITH_A_TOKEN))
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.related_model is not Token:
            rows = relation.related_model._default_manager
            guests = guests.exclude(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return guests


def _seen_lately() -> set[int]:
    """A visit renews a login for its full term."""
    since = timezone.now() - IDLE + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    logins = Session.objects.filter(expire_date__gt=since)
    return {int(login.get_decoded().get(SESSION_KEY, 0)) for login in logins.iterator()}


def _delete(rows: QuerySet[Any], sparing: Collection[int] = ()) -> int:
    deleted = 0
    for keys in _batches(rows):
        batch = {"pk__in": [key for key in keys if key not in sparing]}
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
