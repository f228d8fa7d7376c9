"""Changing a membership. Events that have closed stay as they were published."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing, refresh_boards
from clubs.models import Club, Entry, Member
from common import text
from common.codes import new_secret
from common.errors import Conflict
from courses import cards, owners
from courses.models import Note, Scorecard, Scorecards
from players import logins

MEMBER_RENAMED = log.Action(
    "member_renamed", gettext_lazy("%(actor)s renamed %(member)s, who was %(before)s")
)
PROMOTED = log.Action("promoted", gettext_lazy("%(actor)s made %(member)s an organiser"))
DEMOTED = log.Action("demoted", gettext_lazy("%(actor)s stood %(member)s down as an organiser"))
LEFT = log.Action("left", gettext_lazy("%(actor)s left"))
REMOVED = log.Action("removed", gettext_lazy("%(actor)s removed %(member)s"))
DECLINED = log.Action("declined", gettext_lazy("%(actor)s declined the request from %(member)s"))


def present(club: Club) -> QuerySet[Member]:
    """Those who hold a name: members, and people waiting to be."""
    return club.members.filter(status__in=[Member.Status.ACTIVE, Member.Status.PENDING])


def set_name(member: Member, name: str) -> None:
    """Does not save."""
    name = text.clean(name)
    key = text.name_key(name)
    if present(member.club).filter(name_key=key).exclude(pk=member.pk or 0).exists():
        raise Conflict(
            "name_taken",
            f"This club already has a member called {name}. If that is you, ask an organiser for "
            "your personal link. If not, add an initial or a surname.",
            field="name",
        )
    member.name, member.name_key = name, key


def rename(actor: Member, member: Member, name: str) -> None:
    with changing(actor.club, member):
        before = member.name
        set_name(member, name)
        if member.name != before:
            member.save(update_fields=["name", "name_key"])
            owners.relabel(cards_of(member.entries.all()), member.name)
            MEMBER_RENAMED.record(actor, member=member, before=before)
            refresh_boards(actor.club)


def set_organiser(actor: Member, member: Member, organiser: bool) -> None:
    with changing(actor.club, member):
        if organiser and not (member.active and member.has_account):
            raise Conflict("account_needed", f"{member.name} needs an account to be an organiser.")
        if member.organiser != organiser:
            member.organiser = organiser
            member.save(update_fields=["organiser"])
            require_an_organiser(actor.club)
            (PROMOTED if organiser else DEMOTED).record(actor, member=member)


def remove(actor: Member, member: Member) -> None:
    """Also how a member leaves, and how a request to join is declined."""
    with changing(actor.club, member):
        if member.status not in (Member.Status.ACTIVE, Member.Status.PENDING):
            return
        was_organiser = member.organiser
        if actor == member:
            LEFT.record(actor)
        else:
            (REMOVED if member.active else DECLINED).record(actor, member=member)
        end_membership(member, Member.Status.LEFT if actor == member else Member.Status.REMOVED)
        if was_organiser:
            require_an_organiser(actor.club)


def end_membership(member: Member, status: Member.Status) -> None:
    member.status, member.organiser = status, False
    member.link, member.calendar = None, new_secret()
    member.save()
    member.admissions.clear()
    cards.withdraw(cards_of(member.entries.all()), Note.NOT_A_MEMBER)
    refresh_boards(member.club)
    if member.player_id:
        logins.changed(member.player_id)


def hand_over_cards(member: Member, moving: Scorecards) -> None:
    owners.relabel(moving, member.name)
    if member.player_id is None:
        return
    boards = moving.on_open_boards().filter(ranked=True).values("competition")
    own = Scorecard.objects.filter(entrant=member.player_id, ranked=True, competition__in=boards)
    if own.exclude(pk__in=moving).exists():
        message = "That would give one player two cards in an event. Try again after it closes."
        raise Conflict("two_cards", message)
    owners.hand_over(moving, member.player_id)


def cards_of(entries: QuerySet[Entry]) -> Scorecards:
    return Scorecard.objects.filter(entry__in=entries)


def require_an_organiser(club: Club) -> None:
    if not club.active_members.filter(organiser=True).exists():
        message = "A club needs an organiser. Make someone else one first."
        raise Conflict("last_organiser", message)
