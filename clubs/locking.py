"""One change to a club at a time, after whatever closed before it has been settled."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils import timezone

from clubs import settling
from clubs.knockouts import advancing
from clubs.models import Club, Member
from common import due
from courses import changes
from courses.models import Competition
from players.accounts import lock_player
from players.models import Player

# Every request to a club asks these, and the ORM would take twenty times as long to build them.
_KNOCKOUT = "SELECT EXISTS(SELECT 1 FROM clubs_knockout WHERE club_id = %(club)s AND ended IS NULL)"
_OVERDUE_OR_KNOCKOUT = f"""{_KNOCKOUT} OR EXISTS (
    SELECT 1 FROM clubs_event JOIN courses_competition AS c ON c.id = competition_id
    WHERE club_id = %(club)s AND NOT clubs_event.result_stored AND c.closes <= %(now)s
)"""


@contextmanager
def changing(club: Club, *members: Member, player: Player | None = None) -> Iterator[None]:
    """Runs alone, with `members` read afresh.

    Locks are always taken in one order: the player, the club, a competition, its cards.
    """
    if not connection.in_atomic_block:
        due.settle()
    with transaction.atomic():
        if player:
            lock_player(player)
        _lock(club)
        # Something may have closed while this waited for the lock.
        if _any(_OVERDUE_OR_KNOCKOUT, club):
            for event in settling.overdue(club):
                settling.settle(event)
            advance_knockouts(club)
        for member in members:
            member.refresh_from_db()
        yield


def settle_event(competition: Competition) -> None:
    for club in Club.objects.filter(events__competition=competition, events__result_stored=False):
        with transaction.atomic():
            _lock(club)
            for event in settling.overdue(club):
                settling.settle(event)
                if event.competition_id == competition.pk:
                    break


def advance_knockouts(club: Club) -> None:
    """A move can decide a match, long before its round closes. The club's loaders look for that."""
    for knockout in advancing.behind(club) if _any(_KNOCKOUT, club) else ():
        with transaction.atomic():
            _lock(club)
            advancing.advance(knockout)


def refresh_boards(club: Club) -> None:
    changes.announce(*club.events.filter(result_stored=False).values_list("competition", flat=True))


def _any(question: str, club: Club) -> bool:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(question, {"club": club.pk, "now": now})
        return bool(cursor.fetchone()[0])


def _lock(club: Club) -> None:
    Club.objects.select_for_update(no_key=True).values("pk").get(pk=club.pk)
