"""Writing down an event's result after its close. Nothing is scheduled: the next read does it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from clubs import field
from clubs.models import Club, Entry, Event
from courses import cards, changes


def catch_up(club: Club) -> None:
    if _overdue(club).exists():
        with changing(club):
            pass


@contextmanager
def changing(club: Club) -> Iterator[None]:
    """Every change to a club runs in here: alone, and after anything that closed before it."""
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        for event in _overdue(club).select_related("competition").order_by("competition__closes"):
            _settle(event)
        yield


def refresh_boards(club: Club) -> None:
    changes.announce(*club.events.filter(settled=False).values_list("competition", flat=True))


def _overdue(club: Club) -> QuerySet[Event]:
    return club.events.filter(settled=False, competition__closes__lte=timezone.now())


def _settle(event: Event) -> None:
    cards.settle(event.competition)
    Entry.objects.bulk_create(
        Entry(event=event, member=member, entrant=member.entrant, name=member.name)
        for member in field.yet_to_play(event)
    )
    event.settled = True
    event.save(update_fields=["settled"])
    changes.announce(event.competition_id)
