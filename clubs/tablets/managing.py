"""What organisers do: make and end tablets, and choose who may use them."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing
from clubs.models import Club, Member, Tablet, TabletPass
from clubs.tablets.recognising import TOKEN_PREFIX
from common.codes import digest, new_secret
from common.errors import Conflict
from players import logins
from players.models import Device, Player

MOST_TABLETS = 50

MADE = log.Action("tablet_made", gettext_lazy("%(actor)s set up a club tablet"))
ENDED = log.Action("tablet_ended", gettext_lazy("%(actor)s ended a club tablet"))
ADDED = log.Action("tablet_added", gettext_lazy("%(actor)s put %(member)s on the tablet’s list"))
TAKEN_OFF = log.Action(
    "tablet_taken_off", gettext_lazy("%(actor)s took %(member)s off the tablet’s list")
)


def make(organiser: Member, members: Sequence[Member], **known_by: Any) -> Tablet:
    with changing(organiser.club):
        if organiser.club.tablets.count() >= MOST_TABLETS:
            message = _("A club can have at most %(most)s tablets. End one first.")
            raise Conflict("too_many_tablets", message % {"most": MOST_TABLETS})
        MADE.record(organiser)
        add(organiser, members)
        return organiser.club.tablets.create(**known_by)


def make_for_a_script(organiser: Member, members: Sequence[Member]) -> tuple[Tablet, str]:
    token = TOKEN_PREFIX + new_secret()
    return make(organiser, members, digest=digest(token)), token


def end(organiser: Member, tablet: Tablet) -> None:
    with changing(organiser.club):
        if Tablet.objects.filter(pk=tablet.pk).delete()[0]:
            Device.objects.filter(pk=tablet.device_id or 0).delete()
            ENDED.record(organiser)
        playing = Member.objects.filter(
            club=tablet.club_id, entries__on_tablet=True, entries__event__result_stored=False
        )
        for player in set(playing.values_list("player", flat=True)):
            logins.changed(player)


def add(organiser: Member, members: Sequence[Member]) -> None:
    with changing(organiser.club):
        had = TabletPass.objects.filter(member__club=organiser.club).values_list("member")
        new = {member.pk: member for member in members}
        for (member_id,) in had:
            new.pop(member_id, None)
        TabletPass.objects.bulk_create(TabletPass(member=member) for member in new.values())
        for member in new.values():
            ADDED.record(organiser, member=member)


def take_off(organiser: Member, member: Member) -> None:
    with changing(organiser.club, member):
        if TabletPass.objects.filter(member=member).delete()[0]:
            TAKEN_OFF.record(organiser, member=member)
        if member.player_id:
            logins.changed(member.player_id)


def guests_only_on(club: Club, held: Collection[Device]) -> tuple[list[Member], list[Player]]:
    """Guests with no other way in than these logins, which a tablet would not keep.

    First the members who would lose nothing by going on its list, and then everyone else.
    """
    elsewhere = Device.objects.unexpired().exclude(pk__in=[device.pk for device in held])
    guests = Player.objects.filter(pk__in=[device.player_id for device in held], username=None)
    carried, stranded = [], []
    for guest in guests.exclude(devices__in=elsewhere).order_by("name"):
        member = club.active_members.filter(player=guest, organiser=False).first()
        left_behind = (
            guest.memberships.present().exclude(club=club),
            guest.cards.exclude(entry__event__club=club),
            guest.group_places.present(),
            guest.courses,
        )
        if member and not any(rows.exists() for rows in left_behind):
            carried.append(member)
        else:
            stranded.append(guest)
    return carried, stranded
