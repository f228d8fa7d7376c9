"""What happens in a player's clubs when the player is merged into another, or deleted."""

from django.db.models import Q
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.events import member_changes
from clubs.locking import changing
from clubs.members import membership, merging
from clubs.models import Club, Member
from common.codes import new_secret
from players.models import Player

SIGNED_IN = log.Action(
    "signed_in", gettext_lazy("%(actor)s signed in, and brought their membership along")
)
SUCCEEDED = log.Action(
    "succeeded", gettext_lazy("%(actor)s left the running of the club to %(member)s")
)


def move_memberships(guest: Player, player: Player) -> None:
    for theirs in guest.memberships.select_related("club").order_by("club"):
        with changing(theirs.club, theirs):
            if theirs.player_id == guest.pk:
                _move(theirs, player)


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
            names = list(records.values_list("pk", flat=True))
            if member := club.members.filter(player=player).first():
                _leave_for_good(member)
            club.members.filter(pk__in=names).update(name="", name_key="")


def _move(theirs: Member, player: Player) -> None:
    ours = theirs.club.members.filter(player=player).first()
    if ours is None:
        theirs.player, theirs.link, theirs.calendar = player, None, new_secret()
        theirs.save()
        SIGNED_IN.record(theirs)
        return
    if theirs.active and not ours.active:
        # The place that is in use carries on. A second name does not undo a removal, though.
        if ours.status == Member.Status.REMOVED:
            membership.end_membership(theirs, Member.Status.PENDING)
        ours.player, theirs.player, theirs.link = None, player, None
        ours.save()
        theirs.save()
        ours, theirs = theirs, ours
    merging.absorb(ours, ours, theirs)


def _leave_for_good(member: Member) -> None:
    was_organiser, member.player = member.organiser, None
    membership.end_membership(member, Member.Status.LEFT)
    member.starting_handicaps.all().delete()
    membership.LEFT.record(member)
    remaining = member.club.active_members
    successor = remaining.filter(player__username__isnull=False).order_by("joined").first()
    if was_organiser and successor and not remaining.filter(organiser=True).exists():
        successor.organiser = True
        successor.save(update_fields=["organiser"])
        SUCCEEDED.record(member, member=successor)
