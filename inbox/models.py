from typing import Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.utils import timezone

from common.personal import DROP, KEEP, MOVE, Export, Link
from common.prepared import query_time
from players.models import Device, Player, Token

ENDPOINT_LENGTH = 2000


class Messages(models.QuerySet["Message"]):
    def current(self) -> Self:
        return self.exclude(until__lte=query_time())

    def unread(self) -> Self:
        return self.current().filter(read=False)


class Message(models.Model):
    """A kind and a row that it is about. It is worded when read, so it holds no name."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="messages", db_index=False)
    kind = models.CharField(max_length=30)
    about = models.BigIntegerField()
    # For a kind that is sent about one row again and again, such as every day.
    day = models.CharField(max_length=10, default="")
    parameters = models.JSONField(default=dict)
    # Opening this page counts as reading it.
    page = models.CharField(max_length=200, default="")
    # The competition that it asks them to play. It goes when they start.
    to_play = models.BigIntegerField(null=True)
    until = models.DateTimeField(null=True)
    # They are waiting for it, so it is pushed even at night.
    awaited = models.BooleanField(default=False)
    read = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    personal = {"player": Link(merge=MOVE, delete=DROP, export=Export("messages", "kind", "at"))}

    objects = Messages.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "kind", "about", "day"], name="one_message_each"
            )
        ]
        indexes = [
            models.Index(fields=["kind", "about"], name="messages_about"),
            models.Index(fields=["player", "at"], condition=Q(read=False), name="messages_unread"),
            models.Index(fields=["to_play", "player"], name="messages_to_play"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.about}"


class Alarm(models.Model):
    """A moment at which a kind of message may need sending. See `inbox.alarms`."""

    kind = models.CharField(max_length=30)
    about = models.BigIntegerField()
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "about"], name="one_alarm_each")]

    def __str__(self) -> str:
        return f"{self.kind} {self.about} at {self.at}"


class Mute(models.Model):
    """Messages from this source arrive already read."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mutes", db_index=False)
    # Such as "club 3", "group 7" or "nudge".
    source = models.CharField(max_length=30)

    personal = {"player": Link(merge=MOVE, delete=DROP, export=Export("muted", "source"))}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "source"], name="one_mute_each")]

    def __str__(self) -> str:
        return self.source


class Reminder(models.Model):
    """A wish to be reminded of the daily course."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="reminders", db_index=False)
    hour = models.PositiveSmallIntegerField()
    due = models.DateTimeField(db_index=True)

    personal = {"player": Link(merge=MOVE, delete=DROP, export=Export("reminders", "hour"))}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player"], name="one_reminder_each")]

    def __str__(self) -> str:
        return f"{self.hour}:00"


class PushKey(models.Model):
    """The one key that signs this server's pushes. Browsers accept no other, so backups hold it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The push key"


class Subscription(models.Model):
    """A browser's address at its push service. It goes with the login that gave it."""

    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="subscriptions")
    token = models.ForeignKey(Token, models.CASCADE, null=True, related_name="subscriptions")
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=20)
    made = models.DateTimeField(default=timezone.now)
    # Nothing is sent before this: a process is sending, its service said so, or it has had five.
    ready_at = models.DateTimeField(default=timezone.now)
    # Only what is awaited is sent before this.
    quiet_until = models.DateTimeField(default=timezone.now)
    # Since it last worked.
    failures = models.PositiveIntegerField(default=0)
    error = models.CharField(max_length=200, default="")
    failed_at = models.DateTimeField(null=True)

    personal = {
        "device__player": Link(merge=KEEP, delete=KEEP, export=Export("push", "made", "language"))
    }

    def __str__(self) -> str:
        return self.service

    @property
    def service(self) -> str:
        return urlsplit(self.endpoint).netloc

    @property
    def player(self) -> Player:
        login = self.device or self.token
        player = login.player if login else None
        assert player
        return player

    @property
    def zone(self) -> ZoneInfo:
        return (self.device or Device()).tzinfo


class Pushed(models.Model):
    """A message that one subscription is done with. It outlasts it, for the day's count."""

    subscription = models.ForeignKey(
        Subscription, models.CASCADE, related_name="pushed", db_index=False
    )
    message = models.BigIntegerField()
    # False if it was refused, or was no longer worth sending.
    sent = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription", "message"], name="one_push_each")
        ]

    def __str__(self) -> str:
        return f"Message {self.message}"
