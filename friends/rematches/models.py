from django.db import models

from courses.models import Competition, Scorecard


class Challenge(models.Model):
    """A rematch for two, who last met where a rematch for everybody makes no sense.

    It names their cards and not the players, so that it follows them through a merge.
    """

    course = models.OneToOneField(Competition, models.CASCADE, related_name="challenge")
    earlier_card = models.ForeignKey(Scorecard, models.CASCADE, related_name="+", db_index=False)
    later_card = models.ForeignKey(Scorecard, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["earlier_card", "later_card"], name="one_challenge")
        ]

    def __str__(self) -> str:
        return f"Challenge {self.pk}"
