"""Where one person stands in several open events of their clubs, read all at once."""

from collections.abc import Collection

from clubs.events import field
from clubs.models import Entry, Event, Member


def attempts(events: Collection[Event], member: Member) -> dict[int, Entry]:
    """By event. After a merge, the one that was started first."""
    entries = member.entries.with_card().filter(event__in=events).select_related("card")
    return {entry.event_id: entry for entry in entries.order_by("-card")}


def awaiting(events: Collection[Event], places: Collection[int]) -> list[Event]:
    """Those that they are asked to enter. Only a round has a smaller field than the club."""
    entries = Entry.objects.filter(event__in=events, member__in=places)
    entered = set(entries.values_list("event", flat=True))
    return [
        event
        for event in events
        if event.pk not in entered
        and (event.round_number is None or field.awaited(event, places).exists())
    ]
