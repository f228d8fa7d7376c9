"""A personal link gives one member's place to the device that uses it. A slip is one on paper."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing, refresh_boards
from clubs.members import joining, merging, roles
from clubs.members.cards import gather_cards
from clubs.models import Club, Member
from clubs.models.members import Members
from common.codes import new_secret
from common.errors import Conflict, NotFound
from common.text import isolate
from players import logins
from players.models import Player

ISSUED = log.Action(
    "link_issued", gettext_lazy("%(actor)s issued a new personal link for %(member)s")
)
SHUT_OUT = log.Action("shut_out", gettext_lazy("%(actor)s shut out the lost device of %(member)s"))
USED = log.Action("link_used", gettext_lazy("%(actor)s joined with a personal link"))
DEVICE_CHANGED = log.Action("device_changed", gettext_lazy("%(actor)s moved to a new device"))


def unused(club: Club) -> Members:
    # A guest who has since made an account no longer answers to an organiser's link.
    return club.active_members.exclude(link=None).filter(player__username=None)


def newest(club: Club) -> Members:
    """The unused links of those whom the latest roster added."""
    rosters = club.log.filter(action=joining.ROSTER_ADDED.code).order_by("-id")
    before = rosters.values_list("at", flat=True)[1:2]
    never_used = unused(club).filter(player=None)
    return never_used.filter(joined__gt=before[0]) if before else never_used


def reissue(organiser: Member, member: Member, *, shut_out: bool = False) -> None:
    """The old device works until the new link is used, unless it is `shut_out` at once."""
    with changing(organiser.club, member):
        name = {"name": isolate(member.shown_name)}
        if member.has_account:
            raise Conflict("has_account", _("%(name)s has an account and can just sign in.") % name)
        if not member.active:
            raise Conflict("not_a_member", _("%(name)s is not a member now.") % name)
        member.link = new_secret()
        member.save(update_fields=["link"])
        ISSUED.record(organiser, member=member)
        if shut_out and member.has_device:
            _shut_out(member)
            SHUT_OUT.record(organiser, member=member)


def linked_member(link: str) -> Member:
    member = Member.objects.select_related("club", "player").active().filter(link=link).first()
    if member is None or member.has_account:
        raise NotFound(
            _(
                "This link has been used or replaced. If you used it on this device you are "
                "already in: look under Clubs. If not, ask an organiser for a new one."
            )
        )
    return member


def claim(link: str, player: Player) -> Member:
    """Give `player` this one membership and its cards, and nothing else of whoever had it."""
    club = linked_member(link).club
    with changing(club, player=player):
        member = linked_member(link)
        (DEVICE_CHANGED if member.player_id else USED).record(member)
        member.link, member.shut_out = None, False
        if other := club.members.filter(player=player).exclude(pk=member.pk).first():
            _require_one_person(member, other)
            merging.absorb(member, member, other, take_its_device=True)
        else:
            _move_to(member, player)
        roles.find_a_successor(club)
        member.refresh_from_db()
        return member


def _require_one_person(member: Member, other: Member) -> None:
    """Someone removed and added again brings their old record. Anyone else has the wrong slip."""
    name = {"name": isolate(other.name)}
    if other.active:
        message = _(
            "This device is already in the club as %(name)s. Switch player first, or if both are "
            "you, ask an organiser to merge the two."
        )
        raise Conflict("already_member", message % name)
    if member.player_id and member.name_key != other.name_key and other.entries.exists():
        message = _(
            "This device has results in the club as %(name)s. Switch player first, or if both are "
            "you, ask an organiser to merge the two."
        )
        raise Conflict("already_member", message % name)


def _shut_out(member: Member) -> None:
    # A guest whom no device can sign in as holds the place and its cards until the link is used.
    holder = Player(name=member.name)
    holder.set_unusable_password()
    holder.save()
    was_organiser, member.organiser, member.shut_out = member.organiser, False, True
    _move_to(member, holder)
    if was_organiser:
        roles.require_an_organiser(member.club)


def _move_to(member: Member, player: Player) -> None:
    if member.player_id and member.player_id != player.pk:
        logins.changed(member.player_id)
        member.organiser_invited = False
    member.player, member.calendar = player, new_secret()
    member.save()
    gather_cards(member)
    refresh_boards(member.club)
