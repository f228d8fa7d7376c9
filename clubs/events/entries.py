"""A member's one attempt at an event."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import access, log
from clubs.events import field
from clubs.events.messages import LATECOMER
from clubs.handicaps import records
from clubs.knockouts.advancing import drawn_for
from clubs.locking import changing
from clubs.models import Entry, Event, Member
from common.errors import Conflict, Forbidden, NotFound
from courses import cards, changes
from courses.models import Scorecard

ADMITTED = log.Action("admitted", gettext_lazy("%(actor)s let latecomer %(member)s play %(event)s"))


def start(member: Member, event: Event) -> Scorecard:
    player = member.player
    with changing(event.club, player=player):
        # Read again under the lock: a removal or a change of terms may have just landed.
        current, event = access.at_event(player or 0, event.code)
        if player is None or current.pk != member.pk:
            raise NotFound(_("You are no longer a member of this club."))
        entry = event.attempt_of(member)
        if entry and entry.card and entry.card.playing:
            return entry.card
        if entry or not event.competition.live:
            raise cards.why_not(event.competition)
        if not field.is_yet_to_play(event, member):
            raise Conflict("not_qualified", why_not_in_the_field(event))
        if member in field.latecomers(event):
            message = _("You joined after this event opened, so an organiser has to let you in.")
            raise Forbidden("approval_needed", message)
        card = cards.start_locked(event.competition, player, current.name)
        Entry.objects.create(
            event=event,
            member=member,
            counts_for=member,
            card=card,
            handicap=records.record_of(member, event.competition.course.rule_set).playing,
            team=event.teams.filter(players=member).first() if event.team_count else None,
            seed_id=drawn_for([event])[event.pk][member.pk] if event.knockout_id else None,
        )
        return card


def why_not_in_the_field(event: Event) -> str:
    if event.knockout_id:
        return _("You have no match in this round.")
    return _("This round is for those who finished the earlier ones and made any cut.")


def withdraw(member: Member, event: Event) -> None:
    with changing(event.club):
        cards.withdraw(event.competition.cards.filter(entry__member=member), "")


def admit(organiser: Member, event: Event, member_id: int | None) -> None:
    """Let one latecomer play, or with no `member_id` all who are waiting."""
    with changing(event.club):
        for member in field.latecomers(event):
            if member_id in (None, member.pk):
                event.admitted.add(member)
                ADMITTED.record(organiser, member=member, event=event)
                LATECOMER.withdraw(member)
        changes.announce(event.competition_id)
