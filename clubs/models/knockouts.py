"""A knockout's draw and its matches."""

from django.db import models

from clubs.models.members import Member
from clubs.models.runs import Knockout
from common.personal import KEEP, STAYS, Link, Name
from common.text import NAME_LENGTH, shown_name


class Seed(models.Model):
    """A place in the draw. It follows its member through a merge."""

    knockout = models.ForeignKey(Knockout, models.CASCADE, related_name="seeds")
    number = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="seeds")
    # The round from which they give walkovers, having left the club or been merged away.
    out_from = models.PositiveSmallIntegerField(null=True)
    # As published, once the knockout has ended.
    entrant = models.BigIntegerField(null=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)

    personal = {
        "member": Link(merge="clubs.knockouts.merging.merge_seeds", delete=KEEP, export=None),
        "entrant": STAYS,
        "name": Name("member"),
    }

    def __str__(self) -> str:
        return shown_name(self.member.name if self.entrant is None else self.name)

    @property
    def player_id(self) -> int:
        return self.member.entrant if self.entrant is None else self.entrant

    def is_out_in(self, round_number: int) -> bool:
        return self.out_from is not None and self.out_from <= round_number


class Match(models.Model):
    """The winners of slots 2n and 2n + 1 meet in the next round's slot n."""

    event = models.ForeignKey("Event", models.CASCADE, related_name="matches")
    slot = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Seed, models.CASCADE, null=True, related_name="+")
    second = models.ForeignKey(Seed, models.CASCADE, null=True, related_name="+")
    winner = models.ForeignKey(Seed, models.CASCADE, null=True, related_name="+")
    # A margin such as "3&2", or one of match play's codes, or "awarded". Empty until decided.
    result = models.CharField(max_length=10, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        constraints = [models.UniqueConstraint(fields=["event", "slot"], name="one_match_a_slot")]

    def __str__(self) -> str:
        return f"Match {self.pk}"
