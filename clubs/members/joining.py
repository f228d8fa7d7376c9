"""Getting into a club: by its join link, or by being on an organiser's roster."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from clubs import log
from clubs.locking import changing, refresh_boards
from clubs.members import merging, names
from clubs.members.messages import APPLICANT
from clubs.models import Club, Event, Member
from clubs.models.members import MAX_MEMBERS, Members
from clubs.night import codes
from common import text
from common.codes import new_secret
from common.errors import Conflict, NotFound
from common.prepared import Prepared
from players.models import Player

_MOST_SUGGESTED = 4

APPLIED = log.Action("applied", gettext_lazy("%(actor)s asked to join"))
JOINED = log.Action("joined", gettext_lazy("%(actor)s joined"))
APPROVED = log.Action("approved", gettext_lazy("%(actor)s let %(member)s join"))
ROSTER_ADDED = log.Action(
    "roster_added",
    ngettext_lazy(
        "%(actor)s added %(count)s name from a roster",
        "%(actor)s added %(count)s names from a roster",
        "count",
    ),
)


def invitation(invite: str) -> tuple[Club, Event | None]:
    """The club, and the event too if it is the code from a big screen."""
    code = invite.lower() if invite.isprintable() else ""
    if club := _inviting.first(code):
        return club, None
    if event := codes.opens(code):
        return event.club, event
    raise NotFound(_("This join link does not work any more. Ask an organiser for the new one."))


def invited_to(invite: str) -> Club:
    return invitation(invite)[0]


def join(club: Club, player: Player, name: str) -> Member:
    """Joining twice changes nothing."""
    with changing(club, player=player):
        member = _place.first(club.pk, player.pk) or Member()
        member.club, member.player = club, player
        if member.pk and (member.active or member.waiting):
            return member
        club.require_room(1)
        listed = _unclaimed(club, name)
        # Otherwise the link that let someone in would undo their removal.
        waits = bool(club.approval or member.turned_away or listed)
        if waits and member.pk and member.has_own_name and member.entries.exists():
            member.asks_as = member.name if player.name_hidden else text.clean(name)
        else:
            member.claims = listed
            if listed:
                # A name never claims a record by itself. No real key has a space.
                member.name, member.name_key = listed.name, f"claim {player.pk}"
            else:
                names.set_name(member, name)
            member.status = Member.Status.PENDING if waits else Member.Status.ACTIVE
            member.joined = timezone.now()
        member.save()
        (APPLIED if waits else JOINED).record(member)
        if waits:
            APPLICANT.withdraw(member)
            APPLICANT.send(club.members.organisers().values_list("player", flat=True), member)
        refresh_boards(club)
        return member


def approve(organiser: Member, member: Member) -> None:
    with changing(organiser.club, member):
        if not member.waiting:
            return
        listed = member.claims
        if member.asks_as:
            # Never under a name on the roster: whether those are one person is for a merge to ask.
            free = not names.rival_for(member, member.asks_as)
            names.set_name(member, member.asks_as if free else member.name)
            organiser.club.require_room(1)
        elif listed and (listed.has_device or not listed.active):
            message = _("%(name)s has since been claimed or removed. Decline this request.")
            raise Conflict("name_taken", message % {"name": text.isolate(listed.shown_name)})
        member.status, member.joined, member.asks_as = Member.Status.ACTIVE, timezone.now(), ""
        member.save()
        APPROVED.record(organiser, member=member)
        APPLICANT.withdraw(member)
        if listed:
            merging.absorb(organiser, listed, member, take_its_device=True)
        refresh_boards(organiser.club)


def named(club: Club, name: str, besides: Player | None) -> Member | None:
    """The member with a device whom this name could be taken for."""
    if not (like := names.in_use(club).like(name)):
        return None
    found = club.members.active().with_a_device().filter(name=like)
    return found.exclude(player=besides.pk if besides else 0).first()


def split_known(club: Club, listed: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The names that are new to the club; and the rest, each with the member's that it is like."""
    taken = names.in_use(club)
    new: list[str] = []
    known: dict[str, str] = {}
    for name in listed:
        if like := taken.like(name):
            known[name] = like
        else:
            new.append(name)
            taken.add(name)
    return new, known


def add_roster(organiser: Member, listed: Sequence[str]) -> int:
    """Returns how many were new."""
    club = organiser.club
    cleaned = [text.clean(name) for name in listed[: MAX_MEMBERS + 1]]
    with changing(club):
        new, _known = split_known(club, cleaned)
        club.require_room(len(new))
        Member.objects.bulk_create(
            Member(club=club, name=name, name_key=text.name_key(name), link=new_secret())
            for name in new
        )
        if new:
            ROSTER_ADDED.record(organiser, count=len(new))
            refresh_boards(club)
        return len(new)


def badge_waiting(club: Club, name: str) -> int | None:
    """For a new guest who gives a name on the roster."""
    listed = _unclaimed(club, name)
    return listed.entrant if listed else None


def listed_like(club: Club, name: str) -> list[Member]:
    """Names on the roster that "Doris" or "D Day" may be short for. None, if it is one itself."""

    def words(name: str) -> list[str]:
        return [text.name_key(word) for word in name.replace(".", " ").split()]

    def fits(listed: list[str]) -> bool:
        begun = all(any(word.startswith(each) for word in listed) for each in typed)
        return begun and not set(typed).isdisjoint(listed)

    if _unclaimed(club, name):
        return []
    typed = words(text.clean(name))
    waiting = club.active_members.exclude(pk__in=club.members.with_a_device()).only("name", "club")
    return [member for member in waiting if fits(words(member.name))][:_MOST_SUGGESTED]


def _unclaimed(club: Club, name: str) -> Member | None:
    member = _with_key.first(club.pk, text.name_key(text.clean(name)))
    return member if member and not member.has_device else None


@Prepared
def _inviting(invite: str) -> QuerySet[Club]:
    return Club.objects.filter(invite=invite)


@Prepared
def _place(club_id: int, player_id: int) -> Members:
    return Member.objects.filter(club=club_id, player=player_id)


@Prepared
def _with_key(club_id: int, name_key: str) -> Members:
    return Member.objects.active().filter(club=club_id, name_key=name_key)
