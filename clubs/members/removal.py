"""Leaving, removing, declining and restoring. Events that have closed stay as published."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.events import rulings
from clubs.knockouts import advancing
from clubs.locking import changing, refresh_boards
from clubs.members import names, roles
from clubs.members.cards import cards_of
from clubs.members.messages import APPLICANT
from clubs.models import Entry, Match, Member
from common.codes import new_secret
from common.errors import Conflict
from common.text import isolate
from courses import cards
from courses.models import Note
from players import logins

LEFT = log.Action("left", gettext_lazy("%(actor)s left"))
REMOVED = log.Action("removed", gettext_lazy("%(actor)s removed %(member)s"))
DECLINED = log.Action("declined", gettext_lazy("%(actor)s declined the request from %(member)s"))
RESTORED = log.Action("member_restored", gettext_lazy("%(actor)s restored %(member)s to the club"))


def remove(actor: Member, member: Member) -> None:
    """Also how a member leaves, and how a request to join is declined."""
    with changing(actor.club, member):
        if not (member.present or member.waiting):
            return
        was_organiser = member.organiser
        if actor == member:
            LEFT.record(actor)
            end_membership(member, Member.Status.LEFT)
        elif member.active:
            REMOVED.record(actor, member=member)
            end_membership(member, Member.Status.REMOVED)
        else:
            DECLINED.record(actor, member=member)
            end_membership(member, Member.Status.DECLINED)
        if was_organiser and not member.has_account:
            # A guest only ever inherits a club, and is not bound to it.
            roles.find_a_successor(actor.club, member)
        elif was_organiser:
            roles.require_an_organiser(actor.club)


def what_follows(member: Member) -> list[str]:
    """A sentence for each competition that their removal would leave or break off."""
    said = []
    for entry in in_open_events(member):
        if entry.card and entry.card.playing:
            said.append((_("%(name)s: the round in play is withdrawn."), entry.event.name))
        elif entry.card and entry.card.finished and not entry.event.knockout_id:
            said.append((_("%(name)s: the finished card still counts."), entry.event.name))
    for seed in member.seeds.filter(knockout__ended=None, out_from=None).order_by("id"):
        theirs = Match.objects.filter(Q(first=seed) | Q(second=seed))
        if not theirs.exclude(result="").exclude(winner=seed).exists():
            said.append((_("%(name)s: their opponent gets a walkover."), seed.knockout.name))
    return [sentence % {"name": isolate(name)} for sentence, name in said]


def in_open_events(member: Member) -> QuerySet[Entry]:
    """Their cards that could be disqualified before anything is published."""
    entries = member.entries.with_card().filter(event__in=member.club.events.live())
    return entries.filter(disqualified=False).select_related("card", "event__competition")


def disqualify_and_remove(organiser: Member, member: Member, reason: str) -> None:
    with changing(organiser.club, member):
        for entry in in_open_events(member):
            rulings.disqualify(organiser, entry.event, entry.card_id or 0, reason)
        remove(organiser, member)


def restore(organiser: Member, member: Member) -> None:
    """With their results, handicap and device. A round withdrawn by the removal stays so."""
    club = organiser.club
    with changing(club, member):
        if member.active:
            return
        if not club.members.restorable().filter(pk=member.pk).exists():
            raise Conflict("not_removed", _("Only someone who was removed can be restored."))
        if rival := names.rival_for(member, member.name):
            message = _(
                "This club now has a member called %(name)s. Rename one of the two, or merge them."
            )
            raise Conflict("name_taken", message % {"name": isolate(rival)})
        club.require_room(1)
        if member.status == Member.Status.DECLINED:
            member.joined = timezone.now()
        member.status, member.asks_as = Member.Status.ACTIVE, ""
        member.link = None if member.has_device else new_secret()
        member.save()
        RESTORED.record(organiser, member=member)
        refresh_boards(club)


def end_membership(member: Member, status: Member.Status) -> None:
    member.status, member.organiser, member.organiser_invited = status, False, False
    member.link, member.calendar, member.asks_as = None, new_secret(), ""
    APPLICANT.withdraw(member)
    member.save()
    member.admissions.clear()
    cards.withdraw(cards_of(member.entries.all()), Note.NOT_A_MEMBER)
    for knockout in member.club.knockouts.filter(ended=None, seeds__member=member).distinct():
        advancing.advance(knockout)
    refresh_boards(member.club)
    if member.player_id:
        logins.changed(member.player_id)
