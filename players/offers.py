"""Signing in where a guest has played offers that guest's record, until the offer is answered.

The offer is kept with the player, not the browser, so that signing out loses nothing.
"""

from django.db.models import Q
from django.dispatch import Signal

from players.models import Player

# What makes a guest worth asking about.
_RECORDS = ("cards", "memberships", "courses", "group_places")

# Sent with the `player` to whom an offer has been made.
made = Signal()


def make(guest: Player, player: Player) -> None:
    """Offers that the guest had not answered pass on too."""
    theirs = Player.objects.filter(Q(pk=guest.pk) | Q(offered_to=guest))
    theirs.exclude(pk=player.pk).update(offered_to=player)
    made.send(None, player=player)


def waiting(player: Player) -> list[Player]:
    guests = player.offered_guests.filter(username=None, is_active=True).order_by("-pk")
    return [guest for guest in guests if any(getattr(guest, name).exists() for name in _RECORDS)]


def decline(guest: Player) -> None:
    Player.objects.filter(pk=guest.pk).update(offered_to=None)
