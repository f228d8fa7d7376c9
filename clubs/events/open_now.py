"""Where one person stands in several open events of their clubs, read all at once."""

from collections.abc import Collection

from django.db.models import Q

from clubs.events import field
from clubs.models import Entry, Event, Match, Member


def attempts(events: Collection[Event], member: Member) -> dict[int, Entry]:
    """By event. After a merge, the one that was started first."""
    entries = member.entries.with_card().filter(event__in=events).select_related("card")
    return {entry.event_id: entry for entry in entries.order_by("-card")}


def awaiting(events: Collection[Event], places: Collection[int]) -> list[Event]:
    """Those for which they are `field.awaited`."""
    entries = Entry.objects.filter(event__in=events, member__in=places)
    entered = set(entries.values_list("event", flat=True))
    events = [event for event in events if event.pk not in entered]
    qualified, undecided = field.qualified_for(events, places), set[int]()
    if rounds := [event for event in events if event.knockout_id]:
        theirs = Q(first__member__in=places) | Q(second__member__in=places)
        matches = Match.objects.filter(theirs, event__in=rounds, result="")
        undecided.update(matches.values_list("event", flat=True))
    return [
        event
        for event in events
        if any(place in qualified.get(event.pk, places) for place in places)
        and (event.pk in undecided or not event.knockout_id)
    ]
