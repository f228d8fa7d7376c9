"""What happens in a player's clubs, which are locked, when the player is merged or deleted."""

from django.utils.translation import gettext_lazy

from clubs import log
from clubs.members import merging, removal, roles
from clubs.models import Member
from clubs.models.members import Members
from common.codes import new_secret
from common.personal import Merge
from players.models import Player

SIGNED_IN = log.Action(
    "signed_in", gettext_lazy("%(actor)s signed in, and brought their membership along")
)


def merge_places(places: Members, merge: Merge[Player]) -> None:
    for theirs in places.select_related("club").order_by("club"):
        ours = theirs.club.members.filter(player=merge.kept).first()
        if ours is None:
            theirs.player, theirs.calendar = merge.kept, new_secret()
            theirs.save()
            SIGNED_IN.record(theirs)
        elif theirs.active and not ours.active:
            # The place that is in use carries on. A second name does not undo a removal, though.
            if ours.turned_away:
                removal.end_membership(theirs, Member.Status.PENDING)
            merge.changes.extend(merging.absorb(theirs, theirs, ours, take_its_device=True))
        else:
            merge.changes.extend(merging.absorb(ours, ours, theirs, take_its_device=False))
        roles.find_a_successor(theirs.club)


def delete_places(places: Members, player: Player) -> None:
    for member in places.select_related("club").order_by("club"):
        member.player = None
        removal.end_membership(member, Member.Status.LEFT)
        removal.LEFT.record(member)
        roles.find_a_successor(member.club, member)
