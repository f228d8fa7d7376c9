from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from clubs.events import results
from clubs.models import Championship, Event, Season
from courses import stored_scores
from courses.models import Scorecard
from golfsite.hosting.backups import schema


class Command(BaseCommand):
    help = "Check every stored score against its round's log, and every result against its cards."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        schema.applied()  # refuses a later release's database
        checked = wrong = wrong_events = 0
        for card in _every_card():
            checked += 1
            if fault := stored_scores.fault(card):
                wrong += 1
                self.stderr.write(f"Round {card.pk}: {fault}")
        events: list[Event | Championship | Season] = [
            *Event.objects.filter(result_stored=True).select_related("competition"),
            *Championship.objects.exclude(ended=None),
            *Season.objects.exclude(ended=None),
        ]
        for event in events:
            if fault := next(results.faults(event), None):
                wrong_events += 1
                self.stderr.write(f"{type(event).__name__} {event.code}: {fault}")
        if wrong:
            raise CommandError(f"{wrong} of {checked} rounds do not match their logs.")
        if wrong_events:
            raise CommandError(f"{wrong_events} of {len(events)} results do not match their cards.")
        self.stdout.write(f"Replayed {checked} rounds: every stored score is right.")


def _every_card() -> Iterator[Scorecard]:
    """By key and not by cursor, which a connection pooler would not keep open."""
    remaining = cards = Scorecard.objects.select_related("competition__course").order_by("id")
    while chunk := list(remaining[:1000]):
        yield from chunk
        remaining = cards.filter(id__gt=chunk[-1].pk)
