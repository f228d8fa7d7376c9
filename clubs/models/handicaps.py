"""The one part of a handicap that does not follow from the cards."""

from django.db import models

from clubs.models.members import Member
from common.personal import DROP, MOVE, Export, Link


class StartingHandicap(models.Model):
    """An organiser's figure, used until the member has three cards."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="starting_handicaps")
    rules = models.CharField(max_length=6)
    value = models.DecimalField(max_digits=3, decimal_places=1)

    personal = {
        "member": Link(
            merge=MOVE,
            delete=DROP,
            export=Export("starting_handicaps", "rules", "value", club="member__club__name"),
        )
    }

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "rules"], name="one_figure_each")]

    def __str__(self) -> str:
        return f"{self.value} under {self.rules}"
