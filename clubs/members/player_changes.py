"""What happens in a player's clubs when the player is merged into another, or deleted."""

from django.db.models import Q
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.events import member_changes
from clubs.locking import changing
from clubs.members import merging, removal, roles
from clubs.models import Club, Member
from common.codes import new_secret
from players.models import Player

SIGNED_IN = log.Action(
    "signed_in", gettext_lazy("%(actor)s signed in, and brought their membership along")
)


def move_memberships(guest: Player, player: Player) -> None:
    for theirs in guest.memberships.select_related("club").order_by("club"):
        with changing(theirs.club, theirs):
            if theirs.player_id == guest.pk:
                _move(theirs, player)
                roles.find_a_successor(theirs.club)


def forget(player: Player) -> None:
    """Results keep their places, under no name."""
    theirs = Q(members__player=player) | Q(members__former_player=player)
    for club in Club.objects.filter(theirs).distinct().order_by("pk"):
        with changing(club):
            records = club.members.filter(
                Q(player=player) | Q(former_player=player) | Q(merged_into__player=player)
            )
            member_changes.forget(club, player)
            log.forget(records)
            named = list(records.values_list("pk", flat=True))
            if member := club.members.filter(player=player).first():
                _leave_for_good(member)
            club.members.filter(pk__in=named).update(name="", name_key="")


def _move(theirs: Member, player: Player) -> None:
    ours = theirs.club.members.filter(player=player).first()
    if ours is None:
        theirs.player, theirs.link, theirs.calendar = player, None, new_secret()
        theirs.save()
        SIGNED_IN.record(theirs)
    elif theirs.active and not ours.active:
        # The place that is in use carries on. A second name does not undo a removal, though.
        if ours.turned_away:
            removal.end_membership(theirs, Member.Status.PENDING)
        merging.absorb(theirs, theirs, ours, take_its_device=True)
    else:
        merging.absorb(ours, ours, theirs, take_its_device=False)


def _leave_for_good(member: Member) -> None:
    member.player = None
    removal.end_membership(member, Member.Status.LEFT)
    member.starting_handicaps.all().delete()
    removal.LEFT.record(member)
    roles.find_a_successor(member.club, member)
