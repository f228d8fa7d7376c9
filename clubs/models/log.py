"""The log that every member can read."""

from django.db import models
from django.utils import timezone

from clubs.models.events import Event
from clubs.models.members import Club, Member
from common.personal import NO_COPY, STAYS, Name
from common.text import TITLE_LENGTH


class LogLine(models.Model):
    """Worded by `clubs.log`. Members' names are looked up, so that a deleted one is gone."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # The code of a `clubs.log.Action`.
    action = models.CharField(max_length=100)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    into = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="log")
    # Shown once the event has been deleted.
    event_name = models.CharField(max_length=TITLE_LENGTH, blank=True, default="")
    parameters = models.JSONField(default=dict)

    personal = {
        "event_name": NO_COPY,
        "actor": STAYS,
        "member": STAYS,
        "into": STAYS,
        # A deletion takes all that was said of them: a former name, the reason for a ruling.
        "parameters": Name("member", key="before", stored_as="log"),
    }

    def __str__(self) -> str:
        return self.action
