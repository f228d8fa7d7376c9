"""One change to a club at a time, after whatever closed before it has been settled."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from clubs import settling
from clubs.knockouts import advancing
from clubs.models import Club, Member
from courses import changes, closing
from players.accounts import lock_player
from players.models import Player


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
        for event in settling.overdue(club):
            settling.settle(event)
        for knockout in advancing.behind(club):
            advancing.advance(knockout)
        for member in members:
            member.refresh_from_db()
        yield


def catch_up(club: Club) -> None:
    """Settle what has closed, in short writes, and move knockouts on."""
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


def _lock(club: Club) -> None:
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
