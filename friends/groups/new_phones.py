"""A personal link, which gives a member's place in one group to whoever opens it.

It carries no login, so a group's maker can never become one of its members elsewhere.
"""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from common.codes import digest, new_secret
from common.errors import Conflict, NotFound
from common.limits import rates
from common.text import isolate
from courses.competitions import current_day
from friends.groups import membership, player_changes, results
from friends.groups.models import GroupMember
from players.models import Player

LIFETIME = timedelta(days=7)


def issue_link(me: GroupMember, member: GroupMember) -> str:
    """It replaces any earlier link of theirs."""
    secret = new_secret()
    with membership.changing(me.group, me, member):
        membership.require_maker(me)
        rates.NEW_SECRETS.spend(me.player_id)
        member.link_digest, member.link_expires = digest(secret), timezone.now() + LIFETIME
        member.save()
    return secret


def linked_member(secret: str) -> GroupMember:
    live = GroupMember.objects.present().filter(link_expires__gt=timezone.now())
    if member := live.filter(link_digest=digest(secret)).select_related("group", "player").first():
        return member
    raise NotFound(_("This link has been used or is over a week old. Ask for a new one."))


def claim(secret: str, player: Player) -> None:
    with membership.changing(linked_member(secret).group, player=player):
        member = linked_member(secret)
        member.link_digest = None
        member.save()
        if member.player_id == player.pk:
            return
        own = member.group.members.filter(player=player).first()
        if own and own.maker:
            message = _("This link is for %(name)s. Send it to them instead.")
            raise Conflict("not_for_you", message % {"name": isolate(member.name)})
        if not (own and own.present):
            membership.require_room_for_a_group(player)
        # A round already finished today stands, so a new phone is no second attempt.
        held = [day + timedelta(days=1) for day in results.hold_finished(member)]
        player_changes.give_place(member, player, max(held, default=current_day()))
