"""One change to a club at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from clubs.events import settling
from clubs.models import Club, Member
from courses import changes
from players.accounts import lock_player
from players.models import Player


@contextmanager
def changing(club: Club, *members: Member, player: Player | None = None) -> Iterator[None]:
    """Runs alone, after whatever closed before it is written down, with `members` read afresh.

    Locks are always taken in one order: the player, the club, a competition, its cards.
    """
    with transaction.atomic():
        if player:
            lock_player(player)
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        settling.settle_overdue(club)
        for member in members:
            member.refresh_from_db()
        yield


def catch_up(club: Club) -> None:
    if settling.overdue(club).exists():
        with changing(club):
            pass


def refresh_boards(club: Club) -> None:
    changes.announce(*club.events.filter(settled=False).values_list("competition", flat=True))
