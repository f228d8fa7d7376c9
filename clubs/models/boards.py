"""The boards of whatever has closed."""

from django.db import models

from clubs.models.events import Event
from clubs.models.runs import Championship, Season
from golfengine.scoring import formats
from golfengine.scoring.sides import Format


class StoredBoard(models.Model):
    """How a board was scored, and its positions and figures. Only a ruling rewrites it.

    A line has no name in it. Its `side` is the id of an entry, a team or, in a season, a member.
    """

    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="boards")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="boards")
    championship = models.ForeignKey(Championship, models.CASCADE, null=True, related_name="boards")
    code = models.CharField(max_length=20)
    format = models.CharField(max_length=10, default=formats.DEFAULT)
    net = models.BooleanField(default=False)
    lines = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.code

    @property
    def played_as(self) -> Format:
        return formats.FORMATS[self.format]
