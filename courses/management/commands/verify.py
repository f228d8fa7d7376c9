from typing import Any

from django.core.management.base import BaseCommand, CommandError

from courses.figures import tally
from courses.models import Scorecard
from golfengine import GolfError


class Command(BaseCommand):
    help = "Replay every round's log and check the scores stored beside it."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        checked = wrong = 0
        for card in Scorecard.objects.select_related("competition__course").iterator():
            checked += 1
            if fault := _fault(card):
                wrong += 1
                self.stderr.write(f"Round {card.pk}: {fault}")
        if wrong:
            raise CommandError(f"{wrong} of {checked} rounds do not match their logs.")
        self.stdout.write(f"Replayed {checked} rounds: every stored score is right.")


def _fault(card: Scorecard) -> str | None:
    try:
        round_ = card.replay()
    except GolfError as error:
        # Only the code: the sentence could name a card of a sealed course.
        return f"its log holds an action that the rules refuse ({error.code})."
    if card.finished and not round_.finished:
        return "it is marked finished, but its log is not."
    for name, right in tally(round_).items():
        if (stored := getattr(card, name)) != right:
            return f"{name} is stored as {stored!r}, but its log gives {right!r}."
    return None
