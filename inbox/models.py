from django.db import models
from django.utils import timezone

from common.personal import DROP, MOVE, Export, Link
from players.models import Player


class Message(models.Model):
    """A kind and a row that it is about. It is worded when read, so it holds no name."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="messages", db_index=False)
    kind = models.CharField(max_length=30)
    about = models.BigIntegerField()
    parameters = models.JSONField(default=dict)
    read = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    personal = {"player": Link(merge=MOVE, delete=DROP, export=Export("messages", "kind", "at"))}

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "about"], name="one_message_each")
        ]
        indexes = [models.Index(fields=["kind", "about"], name="messages_about")]

    def __str__(self) -> str:
        return f"{self.kind} {self.about}"
