"""Where one person stands in several open events of their clubs, read all at once."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from clubs.events import field
from clubs.models import Entry, Event, Match, Member
from common.prepared import Prepared
from courses.models import Scorecard


class Seen(NamedTuple):
    """An event, and if it is open, a member's card and whether they are asked to enter."""

    event: Event
    card: Scorecard | None
    awaited: bool


def seen_by(events: Collection[Event], member: Member) -> list[Seen]:
    live = [event for event in events if event.competition.live]
    cards = {event: entry.card for event, entry in attempts(live, member).items()}
    asking = awaiting(live, [member.pk])
    return [Seen(event, cards.get(event.pk), event in asking) for event in events]


def attempts(events: Collection[Event], member: Member) -> dict[int, Entry]:
    """By event. After a merge, the one that was started first."""
    return {it.event_id: it for it in _entries([event.pk for event in events], [member.pk])}


def awaiting(events: Collection[Event], places: Collection[int]) -> list[Event]:
    """Those for which they are `field.awaited`."""
    entered = {it.event_id for it in _entries([event.pk for event in events], list(places))}
    events = [event for event in events if event.pk not in entered]
    qualified = field.qualified_for(events, places)
    undecided = _undecided([event.pk for event in events if event.knockout_id], list(places))
    return [
        event
        for event in events
        if any(place in qualified.get(event.pk, places) for place in places)
        and (event.pk in undecided or not event.knockout_id)
    ]


@Prepared
def _entries(events: list[int], members: list[int]) -> QuerySet[Entry]:
    entries = Entry.objects.with_card().filter(event__in=events, member__in=members)
    return entries.select_related("card").order_by("-card")


@Prepared
def _undecided(rounds: list[int], members: list[int]) -> QuerySet[Match, int]:
    theirs = Q(first__member__in=members) | Q(second__member__in=members)
    return Match.objects.filter(theirs, event__in=rounds, result="").values_list("event", flat=True)
