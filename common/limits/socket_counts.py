"""The limit on sockets open at once, across processes."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common.background import DatabaseThread, Repeating
from common.codes import new_code
from common.errors import OverLimit
from common.models import SocketCount
from common.prepared import Prepared, query_time

SOCKETS_A_PLAYER = 20
SOCKETS_AN_ADDRESS = 500  # for watchers who have not given a name

_LEASE = timedelta(seconds=30)
_ROWS_A_WRITE = 100
# Every socket waits for this. The ORM would take longer to build it, and add a BEGIN and a COMMIT.
_STORE = """
    INSERT INTO common_socketcount (holder, process, count, expires) VALUES {}
    ON CONFLICT (holder, process) DO UPDATE SET count = excluded.count, expires = excluded.expires
"""

_PROCESS = new_code()
_thread = DatabaseThread("sockets")
_open: Counter[str] = Counter()
_changed: set[str] = set()


@asynccontextmanager
async def counted(player_id: int | None, address: str) -> AsyncIterator[None]:
    """Hold one of the caller's places while the block runs, or raise OverLimit."""
    if not settings.RATE_LIMITS or not (player_id or address):
        yield
        return
    holder, most = (
        (str(player_id), SOCKETS_A_PLAYER) if player_id else (address, SOCKETS_AN_ADDRESS)
    )
    _open[holder] += 1
    _renewal.start()
    try:
        here = _open[holder]
        if here > most or here + await _exchange_counts(holder) > most:
            message = _("Too many connections: the limit is %(most)s. Close some tabs.")
            raise OverLimit(message % {"most": most})
        yield
    finally:
        _open[holder] -= 1
        if not _open[holder]:
            del _open[holder]
        await _exchange_counts(holder)


async def _exchange_counts(holder: str) -> int:
    """Tell the other processes our count, and learn theirs. Without Redis there are none."""
    if settings.REDIS_URL:
        _changed.add(holder)
        # A failing database must not also lock players out of hearing about it.
        with suppress(DatabaseError):
            return await _thread.run(_publish, holder)
    return 0


def _publish(holder: str) -> int:
    # In a crowd, one statement also stores the counts of those who are queueing behind.
    changed = [_changed.pop() for _each in range(len(_changed))]
    _lease({each: _open[each] for each in changed})
    return sum(_elsewhere(holder))


@Prepared
def _elsewhere(holder: str) -> QuerySet[SocketCount, int]:
    counts = SocketCount.objects.filter(holder=holder, expires__gt=query_time())
    return counts.exclude(process=_PROCESS).values_list("count", flat=True)


def _renew() -> None:
    # From memory, so that a count which could not be written at the time is put right.
    if settings.REDIS_URL:
        _lease(dict(_open))
        SocketCount.objects.filter(expires__lte=timezone.now()).delete()


def _lease(counts: dict[str, int]) -> None:
    expires = connection.ops.adapt_datetimefield_value(timezone.now() + _LEASE)
    rows = [(holder, _PROCESS, count, expires) for holder, count in counts.items()]
    for start in range(0, len(rows), _ROWS_A_WRITE):
        some = rows[start : start + _ROWS_A_WRITE]
        with connection.cursor() as cursor:
            sql = _STORE.format(", ".join(["(%s, %s, %s, %s)"] * len(some)))
            cursor.execute(sql, [value for row in some for value in row])


_renewal = Repeating(lambda: _thread.run(_renew), seconds=_LEASE.total_seconds() / 3)
