"""Making one member of two. What has been decided stays decided."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.events import member_changes
from clubs.locking import changing, refresh_boards
from clubs.members import roles
from clubs.members.cards import cards_of, gather_cards
from clubs.models import Entry, Member
from common.codes import digest, new_secret
from common.errors import Conflict
from common.text import isolate
from courses import owners
from courses.models import Scorecard
from players import logins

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
        return digest("\n".join(self.changes)) if self.changes else ""


def plan(organiser: Member, keep: Member, duplicate: Member) -> Plan:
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
    devices.sort(key=lambda device: (device[0] == organiser, device[1]), reverse=True)
    return Plan(devices, list(_changes(keep, duplicate)))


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
        planned = plan(organiser, keep, duplicate)
        if agreed not in (None, planned.signature):
            raise Conflict("check_again", _("Nothing is merged yet. Check what it would change."))
        offered = [member for member, _when in planned.devices]
        carries_on = min(offered, key=lambda member: member.pk != device, default=None)
        was_organiser = keep.organiser or duplicate.organiser
        absorb(organiser, keep, duplicate, take_its_device=carries_on == duplicate)
        if was_organiser:
            roles.require_an_organiser(keep.club)
        return carries_on


def absorb(actor: Member, keep: Member, duplicate: Member, *, take_its_device: bool) -> None:
    """Call inside `changing`."""
    MERGED.record(actor, member=duplicate, into=keep)
    member_changes.merge(actor, keep, duplicate)
    duplicate.merged.update(merged_into=keep)
    own_figures = list(keep.starting_handicaps.values_list("rules", flat=True))
    duplicate.starting_handicaps.exclude(rules__in=own_figures).update(member=keep)
    keep.admissions.add(*duplicate.admissions.all())
    if duplicate.active:
        keep.joined = min(keep.joined, duplicate.joined)
    displaced = duplicate.player_id
    if take_its_device:
        displaced, keep.player = keep.player_id, duplicate.player
        keep.link, keep.calendar, keep.shut_out = None, duplicate.calendar, False
        keep.organiser_invited = duplicate.organiser_invited
    keep.organiser |= duplicate.organiser
    if displaced:
        logins.changed(displaced)
    _retire(duplicate, keep, displaced or duplicate.player_id or duplicate.former_player_id)
    keep.save()
    gather_cards(keep)
    refresh_boards(keep.club)


def _changes(keep: Member, duplicate: Member) -> Iterator[str]:
    """What `member_changes.merge` would do to results."""
    both = Entry.objects.filter(member__in=[keep, duplicate])
    for change in owners.plan_one_card_each(cards_of(both)):
        yield change.sentence
    ruled = both.filter(disqualified=True, event__settled=False).values("event")
    for entry in both.filter(disqualified=False, event__in=ruled).order_by("id"):
        sentence = _("%(event)s: the disqualification of one record applies to both.")
        yield sentence % {"event": isolate(entry.event.name)}
    played = both.with_card().filter(event__settled=True, event__competition__cancelled=False)
    twice = keep.club.events.filter(entries__in=played.filter(member=keep))
    twice = twice.filter(entries__in=played.filter(member=duplicate)).distinct()
    for event in twice.in_order():
        for run in (event.season, event.championship):
            if run and not run.ended:
                sentence = _("%(name)s: only the card started first in %(event)s will count.")
                yield sentence % {"name": isolate(run.name), "event": isolate(event.name)}
    running = keep.club.knockouts.filter(ended=None).order_by("id")
    for knockout in running.filter(seeds__member=keep).filter(seeds__member=duplicate).distinct():
        sentence = _("%(knockout)s: if both are still in the draw, one of them gives a walkover.")
        yield sentence % {"knockout": isolate(knockout.name)}


def _last_used(member: Member) -> datetime:
    """The last time that its player joined, did something in the club or played a card."""
    played = Scorecard.objects.filter(player=member.player).aggregate(Max("started"), Max("moved"))
    acted = member.club.log.filter(actor=member).aggregate(Max("at"))
    return max(filter(None, [member.joined, *played.values(), *acted.values()]))


def _retire(duplicate: Member, keep: Member, former_player: int | None) -> None:
    """The row stays, for the log and for the seasons that it finished."""
    duplicate.former_player_id, duplicate.player = former_player, None
    duplicate.status, duplicate.merged_into = Member.Status.MERGED, keep
    duplicate.organiser, duplicate.link, duplicate.calendar = False, None, new_secret()
    duplicate.save()
