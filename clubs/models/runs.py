"""Runs of events: seasons, championships and knockouts, and their stored results."""

from collections import defaultdict
from datetime import datetime
from typing import Self

from django.db import models
from django.urls import reverse

from clubs.models.members import Club, Member
from common.codes import new_code
from common.personal import KEEP, STAYS, Link, Name
from common.text import NAME_LENGTH, TITLE_LENGTH, shown_name


class Run(models.Model):
    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=TITLE_LENGTH)
    # The secret in its public link, while it has one.
    public = models.CharField(max_length=24, unique=True, null=True, blank=True)
    # When its result became final.
    ended = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse(str(self._meta.model_name), args=[self.code])

    @property
    def result_stored(self) -> bool:
        return self.ended is not None


class Season(Run):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    # For first place, second place and so on.
    points = models.JSONField()
    best = models.PositiveSmallIntegerField(null=True)
    # Only a series ends by itself.
    series = models.BooleanField(default=False)
    divisions = models.PositiveSmallIntegerField(default=1)
    # How many of a team's scores count on each hole. Null without teams.
    team_count = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_season_a_name")]

    def takes_in(self, closes: datetime | None) -> bool:
        """An event that closes after its season was ended stays out of it."""
        return self.ended is None or (closes or self.ended) <= self.ended

    def division_of(self) -> defaultdict[int, int]:
        """By member, for the next event to close."""
        places = self.division_places.filter(division__lte=self.divisions)
        return defaultdict(lambda: self.divisions, places.values_list("member", "division"))


class DivisionPlace(models.Model):
    """A member who has none is in the season's last division."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="division_places")
    member = models.ForeignKey(Member, models.CASCADE, related_name="division_places")
    division = models.PositiveSmallIntegerField()

    personal = {
        "member": Link(merge="clubs.seasons.divisions.merge_places", delete=KEEP, export=None)
    }

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "member"], name="one_division")]

    def __str__(self) -> str:
        return f"Division {self.division}"


class Championship(Run):
    """Its rounds are events, which all have the same terms."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="championships")
    cut_after = models.PositiveSmallIntegerField(null=True)
    cut_size = models.PositiveSmallIntegerField(null=True)
    cut_made = models.BooleanField(default=False)
    # "gross" or "net": how it was decided, once it has ended.
    scoring = models.CharField(max_length=5, blank=True)


class Knockout(Run):
    """Its rounds are events, in which only those with a match may play."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="knockouts")


class Placings(models.QuerySet["Placing"]):
    def winners(self) -> Self:
        return self.filter(position=1).order_by("division", "id")


class Placing(models.Model):
    """A member's final position in a run that has ended, under the name that they had then."""

    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="placings")
    championship = models.ForeignKey(
        Championship, models.CASCADE, null=True, related_name="placings"
    )
    knockout = models.ForeignKey(Knockout, models.CASCADE, null=True, related_name="placings")
    member = models.ForeignKey(Member, models.CASCADE, related_name="placings")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    division = models.PositiveSmallIntegerField(default=1)
    position = models.PositiveIntegerField(null=True)

    personal = {"member": STAYS, "name": Name("member")}

    objects = Placings.as_manager()

    def __str__(self) -> str:
        return shown_name(self.name)
