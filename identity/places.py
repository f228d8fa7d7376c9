"""A place in a club or in a group, as far as a new or lost device is concerned."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import locking
from clubs.members import places as club_places
from clubs.models import Club, Member
from common import due
from common.errors import Conflict, Forbidden
from common.text import isolate
from friends.groups import membership
from friends.groups import places as group_places
from friends.groups.models import Group, GroupMember
from friends.groups.tables import Tables
from identity.models import AboutAPlace, LostPhoneLink
from players import accounts
from players.models import Player


@dataclass
class ClubPlace:
    row: Member
    field = "member"
    link_route = "claim"

    @property
    def home(self) -> Club:
        return self.row.club

    @property
    def label(self) -> str:
        return self.row.name

    @property
    def entrant(self) -> int:
        return self.row.entrant

    @property
    def is_held(self) -> bool:
        return self.row.active

    def vouchers(self) -> Any:
        return self.home.members.organisers().exclude(pk=self.row.pk)

    def changing(self) -> AbstractContextManager[None]:
        return locking.changing(self.home, self.row)

    def move(self, player: Player, voucher: Any, to_hold: bool) -> None:
        club_places.move(self.row, player, voucher, to_hold=to_hold)


@dataclass
class GroupPlace:
    row: GroupMember
    field = "group_member"
    link_route = "group-personal-link"

    @property
    def home(self) -> Group:
        return self.row.group

    @property
    def label(self) -> str:
        return Tables(self.home).label(self.row)

    @property
    def entrant(self) -> int | None:
        return self.row.player_id

    @property
    def is_held(self) -> bool:
        return self.row.present

    def vouchers(self) -> Any:
        others = self.home.members.present().past_their_trial().exclude(pk=self.row.pk)
        return others if self.row.maker else others.filter(maker=True)

    def changing(self) -> AbstractContextManager[None]:
        return membership.changing(self.home, self.row)

    def move(self, player: Player, voucher: Any, to_hold: bool) -> None:
        group_places.move(self.row, player)


Place = ClubPlace | GroupPlace


def place_of(row: AboutAPlace) -> Place | None:
    if row.member:
        return ClubPlace(row.member)
    return GroupPlace(row.group_member) if row.group_member else None


def columns(place: Place | None) -> dict[str, Any]:
    """To store or find a row that is about the place."""
    return {"member": None, "group_member": None} | ({place.field: place.row} if place else {})


def is_new_to(place: Place, player: Player) -> bool:
    """Whether the player can take the place without two records becoming one."""
    return not place.home.members.filter(player=player).exists()


@contextmanager
def changing(place: Place, *players: Player | None) -> Iterator[None]:
    """Players are locked before their places, so it starts again if the place has changed hands."""
    due.settle()
    while True:
        with transaction.atomic():
            locked = {each.pk: each for each in (place.row.player, *players) if each}
            for pk in sorted(locked):
                accounts.lock_player(locked[pk])
            with place.changing():
                holder = place.row.player
                if not place.is_held or (holder and not holder.is_active):
                    message = _("%(name)s is not a member now.")
                    raise Conflict("not_a_member", message % {"name": isolate(str(place.row))})
                if holder is None or holder.pk in locked:
                    yield
                    return


def require_voucher(place: Place, voucher: Player) -> Any:
    """Their own record there."""
    if record := place.vouchers().filter(player=voucher, player__is_active=True).first():
        return record
    raise Forbidden("cannot_vouch", _("You cannot vouch for this member."))


def move(
    place: Place, player: Player | None, voucher: Player | None, *, to_hold: bool = False
) -> Player:
    """Call inside `changing`. With no `player` the place goes to a new guest, who is returned."""
    record = require_voucher(place, voucher) if voucher else None
    if player and not is_new_to(place, player):
        message = _("This link is for %(name)s.") % {"name": isolate(place.row.name)}
        raise Conflict("not_for_you", message)
    player = player or accounts.new_guest(place.row.name, place.entrant)
    place.move(player, record, to_hold)
    LostPhoneLink.objects.filter(**columns(place)).delete()
    return player
