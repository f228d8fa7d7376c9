"""Making one member of two. What has been decided stays decided."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing, refresh_boards
from clubs.members import roles
from clubs.members.cards import gather_cards
from clubs.members.messages import PLACE_MOVED
from clubs.models import Member
from common.codes import new_secret
from common.errors import Conflict
from common.personal import Merge, links
from common.text import isolate
from courses.models import Scorecard
from inbox import shut_out

MERGED = log.Action("merged", gettext_lazy("%(actor)s merged %(member)s into %(into)s"))


@dataclass(frozen=True)
class Plan:
    """What a merge would do, to be shown before it is done."""

    # The records whose device could carry on, with when each was last used, the latest first.
    devices: list[tuple[Member, datetime]]
    # A sentence for each result that would change.
    changes: list[str]

    @property
    def signature(self) -> str:
        return links.signature(self.changes)


def plan(organiser: Member, keep: Member, duplicate: Member) -> Plan:
    with changing(organiser.club, keep, duplicate), links.rolled_back():
        devices = _devices(organiser, keep, duplicate)
        return Plan(devices, links.merge(Merge(keep, duplicate, organiser)))


def merge(
    organiser: Member,
    keep: Member,
    duplicate: Member,
    *,
    device: int | None = None,
    agreed: str | None = None,
) -> Member | None:
    """`keep` keeps its name. Returns the record whose device carries on, if either has one.

    That is the one used last, unless `device` is the id of the other. `agreed` is the signature
    of the plan that the organiser was shown.
    """
    with changing(organiser.club, keep, duplicate):
        offered = [member for member, _when in _devices(organiser, keep, duplicate)]
        carries_on = min(offered, key=lambda member: member.pk != device, default=None)
        was_organiser = keep.organiser or duplicate.organiser
        absorb(organiser, keep, duplicate, take_its_device=carries_on == duplicate, agreed=agreed)
        if was_organiser:
            roles.require_an_organiser(keep.club)
        return carries_on


def absorb(
    actor: Member,
    keep: Member,
    duplicate: Member,
    *,
    take_its_device: bool,
    agreed: str | None = None,
) -> list[str]:
    """Call inside `changing`. Returns a sentence for each result that it changed."""
    MERGED.record(actor, member=duplicate, into=keep)
    changes = links.merge(Merge(keep, duplicate, actor), agreed)
    if duplicate.active:
        keep.joined = min(keep.joined, duplicate.joined)
    displaced = duplicate.player_id
    if take_its_device:
        displaced, keep.player = keep.player_id, duplicate.player
        keep.calendar, keep.shut_out = duplicate.calendar, False
        keep.organiser_invited = duplicate.organiser_invited
    keep.organiser |= duplicate.organiser
    if displaced != keep.player_id:
        shut_out.tell(PLACE_MOVED, displaced, keep, "merged")
    _retire(duplicate, keep, displaced or duplicate.player_id or duplicate.former_player_id)
    keep.save()
    gather_cards(keep)
    refresh_boards(keep.club)
    return changes


def _devices(organiser: Member, keep: Member, duplicate: Member) -> list[tuple[Member, datetime]]:
    if keep == duplicate or duplicate.merged_into_id:
        raise Conflict("same_member", _("Choose two different members to merge."))
    if not keep.active:
        message = _("%(name)s is not a member now.")
        raise Conflict("not_a_member", message % {"name": isolate(keep.shown_name)})
    usable = [member for member in (keep, duplicate) if member.present and member.has_device]
    # An account never gives way to a guest: its owner signs in on whichever device they have.
    usable = [member for member in usable if member.has_account] or usable
    devices = [(member, _last_used(member)) for member in usable]
    # The organiser is using theirs at this moment.
    return sorted(devices, key=lambda device: (device[0] == organiser, device[1]), reverse=True)


def _last_used(member: Member) -> datetime:
    """The last time that its player joined, did something in the club or played a card."""
    played = Scorecard.objects.filter(player=member.player).aggregate(Max("started"), Max("moved"))
    acted = member.club.log.filter(actor=member).aggregate(Max("at"))
    return max(filter(None, [member.joined, *played.values(), *acted.values()]))


def _retire(duplicate: Member, keep: Member, former_player: int | None) -> None:
    """The row stays, for the log and for the seasons that it finished."""
    duplicate.former_player_id, duplicate.player = former_player, None
    duplicate.status, duplicate.merged_into = Member.Status.MERGED, keep
    duplicate.asks_as = ""
    duplicate.organiser, duplicate.link, duplicate.calendar = False, None, new_secret()
    duplicate.save()
