"""What happens in a player's groups when the player is merged or deleted."""

from datetime import date

from common.personal import Merge
from courses.competitions import current_day
from friends.groups import membership
from friends.groups.models import GroupMember, GroupMembers
from players import logins
from players.models import Player


def merge_places(places: GroupMembers, merge: Merge[Player]) -> None:
    for theirs in places.select_related("group").order_by("group"):
        with membership.changing(theirs.group, theirs):
            give_place(theirs, merge.kept, current_day())


def give_place(member: GroupMember, player: Player, day: date) -> None:
    """From `day` it is `player` whose rounds count. Any row of their own becomes part of it."""
    if member.player_id:
        logins.changed(member.player_id)
    membership.end_spell(member, day)
    if own := member.group.members.filter(player=player).first():
        membership.end_spell(own, current_day())
        own.spells.update(member=member)
        if own.present:
            member.status = own.status
        member.maker |= own.maker
        member.joined = min(member.joined, own.joined)
        own.delete()
    member.player, member.link_digest = player, None
    member.save()
    if member.present:
        membership.begin_spell(member, player, day)


def delete_places(places: GroupMembers, player: Player) -> None:
    """Their past days stand, under no name once the player is gone."""
    for member in places.present().select_related("group").order_by("group"):
        membership.leave(member)
