"""Changes to a player that reach into everything they have played: rename, merge and delete."""

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import QuerySet

from clubs import departures
from common import text
from courses import cards, changes
from courses.models import Competition, Scorecard
from players import sockets
from players.accounts import hold
from players.models import Player


def rename(player: Player, name: str) -> None:
    """In a club a player goes by their member's name, which its organisers keep unique."""
    player.name = text.clean(name)
    with transaction.atomic():
        player.save(update_fields=["name"])
        cards.relabel(_outside_clubs(player), player.name)


def has_played(guest: Player) -> bool:
    return guest.cards.exists() or guest.memberships.exists() or guest.courses.exists()


def merge(guest: Player, player: Player) -> None:
    """Everything of the guest's becomes the player's, and the guest is gone."""
    with transaction.atomic():
        for each in sorted([guest, player], key=lambda each: each.pk):
            hold(each)
        departures.move_memberships(guest, player)
        cards.settle_for(guest)
        cards.settle_for(player)
        cards.unrank_seconds(Scorecard.objects.filter(player__in=[guest, player]))
        cards.relabel(_outside_clubs(guest), player.name)
        cards.hand_over(guest.cards.all(), player.pk)
        guest.courses.update(creator=player)
        sockets.doubt(guest.pk)
        guest.delete()


def delete(player: Player) -> None:
    """Ranked cards stay on their boards without a name, so that nobody else's position moves."""
    with transaction.atomic():
        hold(player)
        departures.forget(player)
        cards.settle_for(player)
        cards.withdraw(player.cards.all(), "")
        player.cards.filter(ranked=False).delete()
        _delete_unshared_courses(player)
        changes.announce(*player.cards.values_list("competition", flat=True))
        player.cards.update(player=None, name=cards.NAMELESS, name_key="", namesake=1)
        LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk)).delete()
        sockets.doubt(player.pk)
        player.delete()


def _outside_clubs(player: Player) -> QuerySet[Scorecard]:
    return player.cards.exclude(competition__kind=Competition.Kind.EVENT)


def _delete_unshared_courses(player: Player) -> None:
    others = Scorecard.objects.filter(competition__creator=player).exclude(player=player)
    unshared = player.courses.exclude(pk__in=others.values("competition"))
    player.cards.filter(competition__in=unshared).delete()
    unshared.delete()
