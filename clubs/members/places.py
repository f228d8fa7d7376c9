"""A member's place in a club, moving to another player with the cards played for it."""

from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import refresh_boards
from clubs.members import roles
from clubs.members.cards import gather_cards
from clubs.members.messages import PLACE_MOVED
from clubs.models import Member
from common.codes import new_secret
from inbox import shut_out
from players.models import Player

USED = log.Action("link_used", gettext_lazy("%(actor)s joined with a personal link"))
DEVICE_CHANGED = log.Action("device_changed", gettext_lazy("%(actor)s moved to a new device"))
VOUCHED = log.Action("vouched", gettext_lazy("%(actor)s vouched for the new device of %(member)s"))
SHUT_OUT = log.Action("shut_out", gettext_lazy("%(actor)s shut out the lost device of %(member)s"))


def move(member: Member, player: Player, voucher: Member | None, *, to_hold: bool = False) -> None:
    """Call inside `changing`. A player that is only `to_hold` the place has no device."""
    if voucher:
        (SHUT_OUT if to_hold else VOUCHED).record(voucher, member=member)
    if not to_hold:
        (DEVICE_CHANGED if member.has_device else USED).record(member)
    if member.has_device or to_hold:
        # A slip that has been used must not work again.
        member.link = None
    if member.has_device:
        shut_out.tell(PLACE_MOVED, member.player_id, member, "lost")
    # An organiser needs an account, unless the club has nobody else.
    member.organiser_invited = member.organiser and player.is_guest
    member.organiser &= not player.is_guest
    member.player, member.calendar, member.shut_out = player, new_secret(), to_hold
    member.save()
    gather_cards(member, all_of_them=True)
    roles.find_a_successor(member.club)
    refresh_boards(member.club)
