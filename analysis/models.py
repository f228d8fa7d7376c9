from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from analysis.jobs import VERSIONS, prefix

KEPT_FOR = timedelta(days=90)


class Findings(models.QuerySet["Finding"]):
    def stale(self) -> Self:
        """Given by an older solver, or so long ago that few will ask again."""
        current = Q()
        for kind in VERSIONS:
            current |= Q(question__startswith=prefix(kind))
        return self.exclude(current, made__gt=timezone.now() - KEPT_FOR)


class Finding(models.Model):
    """A kept answer from the solver. Deleting one loses nothing: it is worked out again."""

    question = models.CharField(max_length=120, primary_key=True)
    answer = models.JSONField()
    made = models.DateTimeField(default=timezone.now)

    objects = Findings.as_manager()

    def __str__(self) -> str:
        return "finding"
