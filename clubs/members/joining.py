"""Getting into a club: by its join link, or by a personal link to one member's place."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext_lazy, ngettext_lazy

from clubs import log
from clubs.locking import changing, refresh_boards
from clubs.members import membership, merging
from clubs.models import Club, Member
from common import text
from common.codes import new_secret
from common.errors import Conflict, NotFound
from players import logins
from players.models import Player

MAX_MEMBERS = 5001  # a full roster and its organiser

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
LINK_ISSUED = log.Action(
    "link_issued", gettext_lazy("%(actor)s issued a new personal link for %(member)s")
)
LINK_USED = log.Action("link_used", gettext_lazy("%(actor)s joined with a personal link"))
DEVICE_CHANGED = log.Action("device_changed", gettext_lazy("%(actor)s moved to a new device"))


def invited_to(invite: str) -> Club:
    club = Club.objects.filter(invite=invite.lower()).first() if invite.isprintable() else None
    if club is None:
        raise NotFound("This join link does not work any more. Ask an organiser for the new one.")
    return club


def join(club: Club, player: Player, name: str) -> Member:
    """Joining twice changes nothing."""
    with changing(club, player=player):
        member = club.members.filter(player=player).first() or Member(club=club, player=player)
        if member.pk and member.status in (Member.Status.ACTIVE, Member.Status.PENDING):
            return member
        _require_room(club, 1)
        # Otherwise the link that let someone in would undo their removal.
        waits = club.approval or member.status == Member.Status.REMOVED
        member.claims = _unclaimed(club, name)
        if member.claims:
            # A name never claims a record by itself. No real key has a space, so none is blocked.
            member.name, member.name_key = member.claims.name, f"claim {player.pk}"
            waits = True
        else:
            membership.set_name(member, name)
        member.status = Member.Status.PENDING if waits else Member.Status.ACTIVE
        member.joined = timezone.now()
        member.save()
        (APPLIED if waits else JOINED).record(member)
        refresh_boards(club)
        return member


def check_name(club: Club, name: str) -> None:
    """Raises what joining under `name` would."""
    if _unclaimed(club, name) is None:
        membership.set_name(Member(club=club), name)


def approve(organiser: Member, member: Member) -> None:
    with changing(organiser.club, member):
        if member.status != Member.Status.PENDING:
            return
        listed = member.claims
        if listed and (listed.player or not listed.active):
            message = f"{listed.name} has since been claimed or removed. Decline this request."
            raise Conflict("name_taken", message)
        member.status, member.joined = Member.Status.ACTIVE, timezone.now()
        member.save()
        APPROVED.record(organiser, member=member)
        if listed:
            merging.absorb(organiser, listed, member)
        refresh_boards(organiser.club)


def split_known(club: Club, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names that are new to the club, and those it already has."""
    taken = set(membership.present(club).values_list("name_key", flat=True))
    new: list[str] = []
    known: list[str] = []
    for name in names:
        key = text.name_key(name)
        (known if key in taken else new).append(name)
        taken.add(key)
    return new, known


def add_roster(organiser: Member, names: Sequence[str]) -> int:
    club = organiser.club
    with changing(club):
        new, _ = split_known(club, [text.clean(name) for name in names[: MAX_MEMBERS + 1]])
        _require_room(club, len(new))
        Member.objects.bulk_create(
            Member(club=club, name=name, name_key=text.name_key(name), link=new_secret())
            for name in new
        )
        if new:
            ROSTER_ADDED.record(organiser, count=len(new))
            refresh_boards(club)
        return len(new)


def reissue(organiser: Member, member: Member) -> None:
    with changing(organiser.club, member):
        if member.has_account:
            raise Conflict("has_account", f"{member.name} has an account and can just sign in.")
        if not member.active:
            raise Conflict("not_a_member", f"{member.name} is not a member now.")
        member.link = new_secret()
        member.save(update_fields=["link"])
        LINK_ISSUED.record(organiser, member=member)


def linked_member(link: str) -> Member:
    places = Member.objects.select_related("club", "player").active()
    member = places.filter(link=link).first()
    # A guest who has since made an account no longer answers to an organiser's link.
    if member is None or member.has_account:
        raise NotFound(
            "This link has been used or replaced. If you used it on this device you are already "
            "in: look under Clubs. If not, ask an organiser for a new one."
        )
    return member


def claim(link: str, player: Player) -> Member:
    """Give `player` this one membership and its cards, and nothing else of whoever had it."""
    club = linked_member(link).club
    with changing(club, player=player):
        member = linked_member(link)
        other = club.members.filter(player=player).exclude(pk=member.pk).first()
        if other and (other.active or other.entries.exists()):
            raise Conflict(
                "already_member",
                f"This device is already in the club as {other.name}. Switch player first, or "
                "if both are you, ask an organiser to merge the two.",
            )
        if other:
            other.player, other.status = None, Member.Status.LEFT
            other.save()
        before = member.player_id
        member.player, member.link, member.calendar = player, None, new_secret()
        member.save()
        # Not every card of the member's: a merged account's past rounds are its own.
        theirs = membership.cards_of(member.entries.all()).filter(player__username=None)
        membership.hand_over_cards(member, theirs)
        (DEVICE_CHANGED if before else LINK_USED).record(member)
        if before:
            logins.changed(before)
        refresh_boards(club)
        return member


def _unclaimed(club: Club, name: str) -> Member | None:
    key = text.name_key(text.clean(name))
    return club.active_members.filter(player=None, name_key=key).first()


def _require_room(club: Club, more: int) -> None:
    if membership.present(club).count() + more > MAX_MEMBERS:
        raise Conflict("club_full", "A club can have at most 5,000 members besides its founder.")
