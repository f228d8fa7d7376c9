"""What is kept of a round's analysis, for pages that look across many, and answers to puzzles."""

from typing import Self

from django.db import models
from django.db.models import F, OuterRef
from django.utils import timezone

from analysis.jobs import VERSIONS
from coaching.ladder.models import MatchResult
from common.personal import DROP, KEEP, MOVE, Export, Link
from courses.models import Scorecard
from players.models import Player

__all__ = ["Answer", "Blunder", "MatchResult", "Summary"]


class Summaries(models.QuerySet["Summary"]):
    def current(self) -> Self:
        """Made by today's analysis, from every hole that the card now has."""
        return self.filter(version=VERSIONS["analysis"], hole_scores=F("card__hole_scores"))

    def of_the_card(self) -> Self:
        """The current one, for a subquery of cards, which need not be joined again."""
        card = {"card": OuterRef("pk"), "hole_scores": OuterRef("hole_scores")}
        return self.filter(version=VERSIONS["analysis"], **card)

    def of_skill(self) -> Self:
        """Of rounds played without having seen the stock."""
        return self.current().filter(saw_stock=False)


class Summary(models.Model):
    """A card's totals. Deleting one loses nothing: it is worked out again."""

    card = models.OneToOneField(Scorecard, models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveSmallIntegerField()
    hole_scores = models.CharField(max_length=40)
    saw_stock = models.BooleanField()
    lost = models.FloatField()
    luck = models.FloatField()
    variance = models.FloatField()
    # Strokes lost, by the code of each kind of reason.
    lost_to = models.JSONField()

    personal = {
        "card__player": Link(
            merge="coaching.summaries.forget_repeats", delete=KEEP, export=None, order=3
        )
    }

    objects = Summaries.as_manager()

    class Meta:
        verbose_name_plural = "summaries"

    def __str__(self) -> str:
        return f"Summary of round {self.pk}"

    @property
    def holes(self) -> int:
        return len(self.hole_scores.split())


class Blunder(models.Model):
    """A move, after `at` others, that its player is drilled on until they get it right."""

    card = models.ForeignKey(Scorecard, models.CASCADE, related_name="+", db_index=False)
    hole = models.PositiveSmallIntegerField()
    at = models.PositiveSmallIntegerField()
    loss = models.FloatField()
    tries = models.PositiveIntegerField(default=0)
    last_tried = models.DateTimeField(null=True)
    solved = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["card", "hole", "at"], name="one_blunder_a_move")
        ]

    def __str__(self) -> str:
        return f"Round {self.card_id}, hole {self.hole}, move {self.at + 1}"


class Answer(models.Model):
    """A player's first answer to a puzzle or a lesson's position. No board or statistic uses it."""

    class Kind(models.TextChoices):
        DAILY = "daily"
        PUZZLE = "puzzle"
        LESSON = "lesson"

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=6, choices=Kind)
    number = models.PositiveIntegerField()
    level = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=1)
    right = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)

    personal = {
        "player": Link(
            merge=MOVE,
            delete=DROP,
            export=Export("puzzles", "kind", "number", "level", "move", "right", "at"),
        )
    }

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "number"], name="one_answer_a_puzzle")
        ]

    def __str__(self) -> str:
        return f"Answer to {self.kind} {self.number}"
