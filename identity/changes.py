"""Changes to a player that reach into everything they have played: rename, merge and delete."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common import due, text
from common.errors import Conflict
from common.personal import Merge, links
from courses import owners
from friends import player_news
from friends.groups.models import GroupMember
from identity import hidden_names, typed_names
from identity.locking import holding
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


def plan_merge(guest: Player, player: Player) -> list[str]:
    """A sentence for each result that merging would change."""
    due.settle()
    with links.rolled_back():
        return merge(Player(pk=guest.pk), Player(pk=player.pk))


def merge(guest: Player, player: Player, agreed: str | None = None) -> list[str]:
    """Everything of the guest's becomes the player's, and the guest is gone."""
    due.settle()
    with holding(guest, player):
        both = Merge(Player.objects.get(pk=player.pk), Player.objects.get(pk=guest.pk))
        # It was the guest's name that was hidden, so the player's takes its place.
        guest.hidden_names.update(name=hidden_names.real_name(player))
        hidden_names.show(both.gone)
        links.merge(both, agreed)
        if player.name_hidden:
            hidden_names.hide(player)
        if not both.gone.watchable:
            Player.objects.filter(pk=player.pk).update(watchable=False)
        logins.changed(guest.pk)
        both.gone.delete()
    return both.changes


def delete(player: Player, guests: Sequence[Player] = ()) -> None:
    """With any `guests` who were the same person. Results stay, under no name."""
    due.settle()
    with transaction.atomic():
        require_another_operator(player)
        with holding(player, *guests):
            names: set[str] = set()
            for each in (*guests, player):
                _require_no_trial(each)
                names |= hidden_names.erase(each)
                links.delete(each)
                logins.changed(each.pk)
                Player.objects.filter(pk=each.pk).delete()
            typed_names.erase(names)


def require_another_operator(leaving: Player) -> None:
    """Call in a transaction, so that two cannot each leave the server to the other."""
    if leaving.is_staff:
        operators = Player.objects.filter(is_staff=True, is_active=True).exclude(username=None)
        if list(operators.select_for_update(no_key=True).order_by("pk")) == [leaving]:
            message = _("A server needs an operator. Make someone else one first.")
            raise Conflict("last_operator", message)


def _require_no_trial(player: Player) -> None:
    """While a group's maker can undo being vouched for, the rounds may still be theirs."""
    places = GroupMember.objects.filter(player=player, on_trial_until__gt=timezone.now())
    if place := places.first():
        message = _("That has to wait until the new device has run %(group)s for a week.")
        raise Conflict("on_trial", message % {"group": text.isolate(place.group.name)})
