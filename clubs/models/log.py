"""The log that every member can read."""

from django.db import models
from django.utils import timezone

from clubs.models.competitions import Event
from clubs.models.members import Club, Member


class LogLine(models.Model):
    """Reads "actor action member: detail". Names are looked up, so that a deleted one is gone."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=100)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    into = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="log")
    detail = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.action


def record(
    actor: Member,
    action: str,
    member: Member | None = None,
    event: Event | None = None,
    detail: str = "",
    into: Member | None = None,
) -> None:
    """Add a line to the log that every member can read."""
    LogLine.objects.create(
        club_id=actor.club_id,
        actor=actor,
        action=action,
        member=member,
        event=event,
        detail=detail,
        into=into,
    )
