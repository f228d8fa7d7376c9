"""Writing down an event's result after its close. Nothing is scheduled: the next read does it."""

from django.db.models import QuerySet
from django.utils import timezone

from clubs.events import field
from clubs.models import Club, Entry, Event
from courses import changes, closing


def overdue(club: Club) -> QuerySet[Event]:
    return club.events.filter(settled=False, competition__closes__lte=timezone.now())


def settle_overdue(club: Club) -> None:
    """Call with the club locked."""
    for event in overdue(club).select_related("competition").order_by("competition__closes"):
        closing.settle(event.competition)
        Entry.objects.bulk_create(
            Entry(event=event, member=m, counts_for=m, entrant=m.entrant, name=m.name)
            for m in field.yet_to_play(event)
        )
        event.settled = True
        event.save(update_fields=["settled"])
        changes.announce(event.competition_id)
