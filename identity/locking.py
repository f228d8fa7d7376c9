"""The locks for a change to a whole person."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import transaction
from django.db.models import Q

from clubs.locking import changing, refresh_boards
from clubs.models import Club, Entry, Member
from courses import cards
from friends import player_news
from players.accounts import lock_player
from players.models import Player


@contextmanager
def holding(*players: Player) -> Iterator[None]:
    """Locks the players and then their clubs, and tells their boards and rooms afterwards."""
    with transaction.atomic(), ExitStack() as locks:
        for player in sorted(players, key=lambda each: each.pk):
            lock_player(player)
            cards.announce(player.cards.all())
            player_news.announce(player.pk)
        members = Member.objects.filter(Q(player__in=players) | Q(former_player__in=players))
        played = Entry.objects.filter(card__player__in=players).values("event__club")
        theirs = Q(pk__in=members.values("club")) | Q(pk__in=played)
        for club in Club.objects.filter(theirs).order_by("pk"):
            locks.enter_context(changing(club))
            refresh_boards(club)
        yield
