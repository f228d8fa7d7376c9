"""One change to a club at a time, after whatever closed before it has been settled."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils import timezone

from clubs import settling
from clubs.knockouts import advancing
from clubs.models import Club, Member
from courses import changes, closing
from players.accounts import lock_player
from players.models import Player

# Every request to a club asks this, and the ORM would take twenty times as long to build it.
_OVERDUE_OR_KNOCKOUT = """
    SELECT EXISTS (
        SELECT 1 FROM clubs_event JOIN courses_competition AS c ON c.id = competition_id
        WHERE club_id = %s AND NOT clubs_event.settled AND c.closes <= %s
    ) OR EXISTS (SELECT 1 FROM clubs_knockout WHERE club_id = %s AND ended IS NULL)
"""


@contextmanager
def changing(club: Club, *members: Member, player: Player | None = None) -> Iterator[None]:
    """Runs alone, with `members` read afresh.

    Locks are always taken in one order: the player, the club, a competition, its cards.
    """
    if not transaction.get_connection().in_atomic_block:
        catch_up(club)
    with transaction.atomic():
        if player:
            lock_player(player)
        _lock(club)
        if _may_be_behind(club):
            for event in settling.overdue(club):
                settling.settle(event)
            for knockout in advancing.behind(club):
                advancing.advance(knockout)
        for member in members:
            member.refresh_from_db()
        yield


def catch_up(club: Club) -> None:
    """Settle what has closed, in short writes, and move knockouts on."""
    if not _may_be_behind(club):
        return
    for event in settling.overdue(club):
        closing.settle(event.competition)
        with transaction.atomic():
            _lock(club)
            if still_due := settling.overdue(club).first():
                settling.settle(still_due)
    for knockout in advancing.behind(club):
        with transaction.atomic():
            _lock(club)
            advancing.advance(knockout)


def refresh_boards(club: Club) -> None:
    changes.announce(*club.events.filter(settled=False).values_list("competition", flat=True))


def _may_be_behind(club: Club) -> bool:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(_OVERDUE_OR_KNOCKOUT, [club.pk, now, club.pk])
        return bool(cursor.fetchone()[0])


def _lock(club: Club) -> None:
    Club.objects.select_for_update(no_key=True).values("pk").get(pk=club.pk)
