"""Changes to a player that reach into everything they have played: rename, merge and delete."""

from django.contrib.admin.models import LogEntry
from django.db import transaction

from clubs.members import player_changes
from coaching.models import Summary
from common import due, text
from courses import cards, owners
from courses.models import Scorecard, Scorecards
from friends import player_news
from friends.groups import player_changes as group_changes
from identity import hidden_names
from players import logins
from players.accounts import lock_player, require_name_shown
from players.models import Player


def rename(player: Player, name: str) -> None:
    """In a club a player goes by their member's name, which its organisers keep unique."""
    name = text.clean(name)
    with transaction.atomic():
        lock_player(player)
        require_name_shown(player)
        player.name = name
        player.save(update_fields=["name"])
        owners.relabel(player.cards.outside_clubs(), player.name)
        player_news.announce(player.pk)


def plan_merge(guest: Player, player: Player) -> list[owners.CardChange]:
    """The results that merging would change."""
    return owners.plan_one_card_each(_cards_of_both(guest, player))


def merge(guest: Player, player: Player) -> None:
    """Everything of the guest's becomes the player's, and the guest is gone."""
    due.settle()
    with transaction.atomic():
        for each in sorted([guest, player], key=lambda each: each.pk):
            lock_player(each)
        with hidden_names.through_merge(guest, player):
            _move_everything(guest, player)


def delete(player: Player) -> None:
    """Ranked cards stay on their boards without a name, so that nobody else's position moves."""
    due.settle()
    with transaction.atomic():
        lock_player(player)
        player_changes.forget(player)
        group_changes.forget(player)
        cards.withdraw(player.cards.all(), "")
        player.cards.outside_clubs().filter(ranked=False).delete()
        _delete_unshared_courses(player)
        cards.announce(player.cards.all())
        player.cards.update(player=None, name="", name_key="", namesake=1)
        LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk)).delete()
        logins.changed(player.pk)
        player_news.announce(player.pk)
        player.delete()


def _move_everything(guest: Player, player: Player) -> None:
    player_changes.move_memberships(guest, player)
    group_changes.move_places(guest, player)
    owners.keep_one_card_each(_cards_of_both(guest, player))
    owners.relabel(guest.cards.outside_clubs(), player.name)
    owners.hand_over(guest.cards.all(), player.pk)
    # A round may have turned out to be a repeat, so these are summed up again.
    Summary.objects.filter(card__player=player, card__ranked=False, saw_stock=False).delete()
    guest.courses.update(creator=player)
    guest.offered_guests.exclude(pk=player.pk).update(offered_to=player)
    guest.reports.update(player=player)
    guest.actions_taken.update(player=player)
    if not guest.watchable:
        Player.objects.filter(pk=player.pk).update(watchable=False)
    logins.changed(guest.pk)
    player_news.announce(guest.pk, player.pk)
    guest.delete()


def _cards_of_both(guest: Player, player: Player) -> Scorecards:
    return Scorecard.objects.filter(player__in=[guest, player])


def _delete_unshared_courses(player: Player) -> None:
    others = Scorecard.objects.filter(competition__creator=player).exclude(player=player)
    unshared = player.courses.exclude(pk__in=others.values("competition"))
    player.cards.filter(competition__in=unshared).delete()
    unshared.delete()
