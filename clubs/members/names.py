"""A member's name, which nobody else in the club has or seems to have."""

from itertools import count

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing, refresh_boards
from clubs.members.cards import cards_of
from clubs.models import Club, Member
from clubs.models.members import Members
from common import lookalikes, text
from common.errors import Conflict
from common.prepared import Prepared
from courses import owners
from players.accounts import require_name_shown

RENAMED = log.Action(
    "member_renamed", gettext_lazy("%(actor)s renamed %(member)s, who was %(before)s")
)


def in_use(club: Club, besides: Member | None = None) -> lookalikes.Names:
    return lookalikes.Names(_held(club.pk, (besides and besides.pk) or 0))


@Prepared
def _held(club_id: int, besides: int) -> QuerySet[Member, str]:
    holders = Member.objects.present().filter(club=club_id, claims=None).exclude(pk=besides)
    return holders.values_list("name", flat=True)


def rival_for(member: Member, name: str) -> str | None:
    """The name of someone else that stops `member` from having this one."""
    key, others = text.name_key(name), in_use(member.club, member)
    if key == member.name_key and others.like(member.name):
        # Look-alikes from before they were refused keep their names.
        same = member.club.members.present().filter(name_key=key).exclude(pk=member.pk)
        return same.values_list("name", flat=True).first()
    return others.like(name)


def set_name(member: Member, name: str) -> None:
    """Does not save. A player whose name is hidden cannot get round that by joining."""
    name = member.player.name if member.player and member.player.name_hidden else text.clean(name)
    if rival := rival_for(member, name):
        message = _("This club already has a member called %(name)s. Add an initial or a surname.")
        raise Conflict("name_taken", message % {"name": text.isolate(rival)}, field="name")
    member.name, member.name_key = name, text.name_key(name)


def rename(actor: Member, member: Member, name: str) -> None:
    """Events that have closed stay as they were published."""
    with changing(actor.club, member):
        require_name_shown(member.player)
        if not member.has_own_name:
            raise Conflict("not_a_member", _("This record has no name of its own to change."))
        before, name = member.name, text.clean(name)
        if name == before:
            return
        if rival := rival_for(member, name):
            message = _(
                "This club already has a member called %(name)s. Merge them if they are one."
            )
            raise Conflict("name_taken", message % {"name": text.isolate(rival)}, field="name")
        member.name, member.name_key = name, text.name_key(name)
        member.save(update_fields=["name", "name_key"])
        owners.relabel(cards_of(member.entries.all()).exclude(player=None), name)
        RENAMED.record(actor, member=member, before=before)
        refresh_boards(actor.club)


def rekey(members: Members, stand_in: str) -> None:
    """If someone has joined under the name while it was hidden, this one gets a number."""
    for member in members.filter(claims=None).exclude(name=""):
        name, numbers = member.name, count(2)
        # No real key has a space, so nobody can block hiding by taking the stand-in first.
        member.name_key = f"hidden {member.pk}" if name == stand_in else text.name_key(name)
        others = Member.objects.present().filter(club=member.club_id).exclude(pk=member.pk)
        while member.present and others.filter(name_key=member.name_key).exists():
            member.name = f"{name[: text.NAME_LENGTH - 5]} {next(numbers)}"
            member.name_key = text.name_key(member.name)
        member.save(update_fields=["name", "name_key"])
