from django.db import models

from common.personal import KEEP, Export, Link
from courses.models import Scorecard


class MatchResult(models.Model):
    """How a round against the computer ended. A later change to a rival does not rewrite it."""

    card = models.OneToOneField(
        Scorecard, models.CASCADE, primary_key=True, related_name="match_result"
    )
    rival_total = models.SmallIntegerField()
    won = models.BooleanField()

    # It moves with its card in a merge, and is deleted with it.
    personal = {
        "card__player": Link(
            merge=KEEP,
            delete=KEEP,
            export=Export(
                "computer_matches",
                "won",
                "rival_total",
                round="card",
                level="card__competition__rival",
            ),
        )
    }

    def __str__(self) -> str:
        return f"Result of round {self.pk}"
