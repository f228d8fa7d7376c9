"""What happens in a player's clubs, which are locked, when the player is merged or deleted."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.members import merging, removal, roles
from clubs.models import Member
from clubs.models.members import Members
from common.codes import new_secret
from common.personal import Merge
from common.text import isolate
from courses.models import Status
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
                merge.changes.extend(_wait_again(theirs))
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


def _wait_again(member: Member) -> list[str]:
    """Returns a sentence for that, and for each competition that it takes them out of."""
    club = member.club
    playing = member.entries.filter(card__status=Status.PLAYING).order_by("id")
    out_of = [entry.event.name for entry in playing]
    still_in = list(member.seeds.filter(out_from=None).values_list("pk", flat=True))
    removal.end_membership(member, Member.Status.PENDING)
    put_out = member.seeds.filter(pk__in=still_in).exclude(out_from=None).order_by("knockout")
    out_of += put_out.values_list("knockout__name", flat=True)
    waits = _("%(club)s: you were removed, so an organiser has to let you in again.")
    withdrawn = _("%(name)s: you are withdrawn.")
    return [
        waits % {"club": isolate(club.name)},
        *(withdrawn % {"name": isolate(n)} for n in out_of),
    ]
