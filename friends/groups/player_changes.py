"""What happens in a player's groups when the player is merged or deleted."""

from datetime import date

from django.utils.translation import gettext as _

from common.errors import Conflict
from common.personal import Merge
from common.text import isolate
from friends.groups import closing, membership, results
from friends.groups.models import GroupMember, GroupMembers
from players import logins
from players.models import Player


def merge_places(places: GroupMembers, merge: Merge[Player]) -> None:
    for theirs in places.select_related("group").order_by("group"):
        with membership.changing(theirs.group, theirs):
            both = theirs.group.members.filter(player__in=[merge.kept, merge.gone])
            if len(both) == 2 and any(member.on_trial for member in both):
                # Or a member could vouch for themselves, and leave the maker nothing to undo.
                message = _("That has to wait until the new device has run %(group)s for a week.")
                raise Conflict("on_trial", message % {"group": isolate(theirs.group.name)})
            give_place(theirs, merge.kept, theirs.group.open_from)


def give_place(member: GroupMember, player: Player, day: date) -> None:
    """From `day` it is `player` whose rounds count. It becomes part of any place of their own."""
    if member.player_id:
        logins.changed(member.player_id)
    member.since = max(member.since, day)
    if own := member.group.members.filter(player=player).first():
        own.status = own.status if own.present else member.status
        own.maker |= member.maker
        own.joined, own.since = (
            min(own.joined, member.joined),
            max(day, min(own.since, member.since)),
        )
        own.save()
        member.status, member.maker = GroupMember.Status.LEFT, False
        member.merged_into, member.merged_on = own, member.group.open_from
    member.former_player, member.player = member.player_id, None if own else player
    member.save()


def delete_places(places: GroupMembers, player: Player) -> None:
    """Their days stand, with a card finished today, under no name once the player is gone."""
    groups = {it.pk: it for it in closing.lock(list(places.values_list("group", flat=True)))}
    membership.begin_change(groups.values())
    places.update(former_player=player.pk)
    for member in (leaving := list(places.present())):
        member.group = groups[member.group_id]
    results.hold(leaving, unfinished_too=False)
    membership.end_memberships(leaving, GroupMember.Status.LEFT)
    # A group goes with its last member.
    closing.follow([group for group in groups.values() if group.pk])
