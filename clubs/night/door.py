"""Coming in to play: who has arrived, and who waits for an organiser's yes.

Someone has arrived once they have a card, or are among the event's `admitted`.
"""

from django.db.models import Exists, OuterRef

from clubs.events import entries, field
from clubs.events.messages import LATECOMER, who_is_late
from clubs.locking import changing
from clubs.members import joining
from clubs.members.messages import applicants
from clubs.models import Club, Entry, Event, Member
from clubs.night import running
from common.errors import Conflict, Forbidden
from courses import changes
from courses.models import Scorecard


def on_offer(club: Club) -> Event | None:
    """What the club's own join link offers to play: tonight's, or the one event that is open."""
    if event := running.tonight(club):
        return event
    first_rounds = club.events.live().filter(knockout=None).exclude(round_number__gt=1)
    events = list(first_rounds.select_related("competition")[:2])
    return events[0] if len(events) == 1 else None


def come_in(member: Member, event: Event) -> Scorecard | None:
    """Their round, unless they must wait for the start or for an organiser."""
    if member.active and event.competition.live:
        try:
            return entries.start(member, event)
        except Forbidden:
            _ask_for(member, event)
            return None
        except Conflict as refusal:
            # It has been held just now.
            if refusal.code != "not_open":
                raise
    arrive(member, event)
    return None


def arrive(member: Member, event: Event) -> None:
    with changing(event.club, member):
        # For an applicant, the yes that lets them join then lets them play.
        if member.waiting or (member.active and member not in field.latecomers(event)):
            event.admitted.add(member)
            changes.announce(event.competition_id)


def arrived(event: Event) -> list[Member]:
    """Those who are here and have not started, in the order that they came."""
    started = Entry.objects.filter(event=event, member=OuterRef("member"))
    rows = Event.admitted.through.objects.filter(
        ~Exists(started), event=event, member__status=Member.Status.ACTIVE
    )
    return [row.member for row in rows.select_related("member").order_by("id")]


def asking(event: Event) -> list[tuple[Member, str]]:
    """Whoever needs a yes in order to play, each with a sentence that says who they are."""
    if event.competition.closed or event.competition.cancelled:
        return []
    late = [(member, who_is_late(member)) for member in field.latecomers(event)]
    return applicants(event.club) + late


def let_in(organiser: Member, event: Event, member: Member) -> None:
    joining.approve(organiser, member)
    entries.admit(organiser, event, member.pk)


def news(event: Event) -> object:
    """Changes whenever the door does, so that a feed can say so."""
    if event.result_stored:
        return None
    here = [(member.pk, member.name) for member in arrived(event)]
    return event.club.invite, here, [member.pk for member, _who in asking(event)]


def _ask_for(member: Member, event: Event) -> None:
    with changing(event.club):
        organisers = event.club.members.organisers().values_list("player", flat=True)
        about = {"event": event.get_absolute_url()}
        changes.announce(event.competition_id)
        LATECOMER.withdraw(member)
        LATECOMER.send(organisers, member, parameters=about, until=event.competition.closes)
