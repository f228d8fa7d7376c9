"""The one place where results become final.

Everything here runs with the club locked.
"""

from clubs.championships import results as championship_results
from clubs.events import messages
from clubs.events import results as event_results
from clubs.knockouts import advancing
from clubs.models import Club, Entry, Event, Events
from clubs.seasons import results as season_results
from common.prepared import Prepared
from courses import changes, closing


def overdue(club: Club) -> list[Event]:
    events = _overdue(club.pk)
    for event in events:
        event.club = club
    return events


@Prepared
def _overdue(club_id: int) -> Events:
    events = Event.objects.filter(club=club_id).overdue().select_related("competition")
    return events.order_by("competition__closes", "round_number", "id")


def settle(event: Event) -> None:
    closing.end_cards(event.competition.locked())
    event_results.settle(event)
    messages.tell_result(event)
    carry_forward(event)
    if event.season:
        season_results.end_after_last_week(event.season)


def after_ruling(event: Event, entry: Entry) -> None:
    """The only thing that rewrites a stored result."""
    if event.result_stored:
        event_results.store(event)
    carry_forward(event, ruled=entry)


def carry_forward(event: Event, ruled: Entry | None = None) -> None:
    """Bring whatever the event counts towards up to date with it."""
    if event.championship:
        championship_results.update(event.championship)
    if event.knockout:
        advancing.advance(event.knockout, ruled, None if ruled else event.competition.closes)
    if event.season:
        season_results.update(event.season)
    changes.announce(event.competition_id)
