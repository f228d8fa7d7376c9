"""Changing a membership. Events that have closed stay as they were published."""

from django.db.models import QuerySet
from django.utils import timezone

from clubs.closing import changing, refresh_boards
from clubs.models import Club, Entry, Member, record
from common import text
from common.codes import new_secret
from common.errors import Conflict
from courses import cards
from courses.models import Scorecard
from players import sockets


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
    with changing(actor.club):
        before = member.name
        set_name(member, name)
        if member.name != before:
            member.save(update_fields=["name", "name_key"])
            cards.relabel(cards_of(member.entries.all()), member.name)
            record(actor, "renamed", member, detail=f"was {before}")
            refresh_boards(actor.club)


def set_organiser(actor: Member, member: Member, organiser: bool) -> None:
    with changing(actor.club):
        member.refresh_from_db()
        if organiser and not (member.active and member.has_account):
            raise Conflict("account_needed", f"{member.name} needs an account to be an organiser.")
        if member.organiser != organiser:
            member.organiser = organiser
            member.save(update_fields=["organiser"])
            _require_an_organiser(actor.club)
            record(actor, "made an organiser of" if organiser else "stood down organiser", member)


def remove(actor: Member, member: Member) -> None:
    """Also how a member leaves, and how a request to join is declined."""
    with changing(actor.club):
        member.refresh_from_db()
        if actor == member:
            record(actor, "left")
        elif member.status in (Member.Status.ACTIVE, Member.Status.PENDING):
            record(actor, "removed" if member.active else "declined", member)
        end_membership(member, Member.Status.LEFT if actor == member else Member.Status.REMOVED)
        _require_an_organiser(actor.club)


def end_membership(member: Member, status: Member.Status) -> None:
    member.status, member.organiser = status, False
    member.link, member.calendar = None, new_secret()
    member.save()
    member.admissions.clear()
    cards.withdraw(cards_of(member.entries.all()), "No longer a member")
    refresh_boards(member.club)
    if member.player_id:
        sockets.doubt(member.player_id)


def merge(actor: Member, keep: Member, duplicate: Member) -> None:
    """Two records of one person become `keep`, with its name and its device."""
    with changing(actor.club):
        pair = actor.club.members.filter(pk__in=[keep.pk, duplicate.pk])
        if pair.count() != 2:
            raise Conflict("same_member", "Choose two different members to merge.")
        keep.refresh_from_db()
        duplicate.refresh_from_db()
        if not keep.active:
            raise Conflict("not_a_member", f"{keep.name} is not a member now.")
        record(actor, "merged another record into", keep, detail=f"was {duplicate.name}")
        absorb(keep, duplicate)
        _require_an_organiser(actor.club)


def absorb(keep: Member, duplicate: Member) -> None:
    # An account's finished rounds are its private history, and stay in it.
    moving = duplicate.entries.all()
    if duplicate.has_account:
        moving = moving.filter(event__competition__closes__gt=timezone.now())
    moving = Entry.objects.filter(pk__in=list(moving.values_list("pk", flat=True)))
    _drop_second_attempts(keep, duplicate)
    duplicate.entries.update(member=keep)
    duplicate.deeds.update(actor=keep)
    duplicate.mentions.update(member=keep)
    own_figures = list(keep.starting_handicaps.values_list("rules", flat=True))
    duplicate.starting_handicaps.exclude(rules__in=own_figures).update(member=keep)
    keep.admissions.add(*duplicate.admissions.all())
    if duplicate.player_id:
        sockets.doubt(duplicate.player_id)
    if keep.player is None and duplicate.active and duplicate.player:
        keep.player, keep.link = duplicate.player, None
    if duplicate.active:
        keep.joined = min(keep.joined, duplicate.joined)
    keep.organiser |= duplicate.organiser and keep.has_account
    duplicate.delete()
    keep.save()
    hand_over_cards(keep, moving)
    refresh_boards(keep.club)


def hand_over_cards(member: Member, entries: QuerySet[Entry]) -> None:
    if member.player_id:
        cards.hand_over(cards_of(entries), member.player_id)
    cards.relabel(cards_of(entries), member.name)


def cards_of(entries: QuerySet[Entry]) -> QuerySet[Scorecard]:
    return Scorecard.objects.filter(entry__in=entries)


def _drop_second_attempts(one: Member, other: Member) -> None:
    both = Entry.objects.filter(member__in=[one, other])
    seconds = cards.unrank_seconds(cards_of(both))
    both.filter(card__in=seconds).delete()


def _require_an_organiser(club: Club) -> None:
    if not club.active_members.filter(organiser=True).exists():
        message = "A club needs an organiser. Make someone else one first."
        raise Conflict("last_organiser", message)
