"""Players, the secrets that stand for them, and what the operator keeps about them."""

import unicodedata
from datetime import timedelta
from typing import Any, ClassVar, Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth import hashers
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from common.personal import CLEAR, DROP, GOES, MOVE, NO_COPY, Export, Link, Name
from common.prepared import query_time
from common.text import NAME_LENGTH, tidy
from players import user_agents

USERNAME_LENGTH = 80
REPORT_LENGTH = 300


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username=Player.normalize_username(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        player = Player(
            name=username[:NAME_LENGTH],
            username=Player.normalize_username(username),
            is_staff=True,
            is_superuser=True,
        )
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """A guest until a username and password are added. The name never identifies anyone."""

    name = models.CharField(max_length=NAME_LENGTH)
    username = models.CharField(max_length=USERNAME_LENGTH, unique=True, null=True, blank=True)
    email = models.EmailField(blank=True)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    # For a guest: whoever signed in over them, and has yet to say if they are the same person.
    offered_to = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="offered_guests"
    )
    watchable = models.BooleanField(default=True)
    # While set, `name` is a stand-in and the real one is a HiddenName.
    name_hidden = models.BooleanField(default=False, db_default=False, editable=False)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    joined = models.DateTimeField(default=timezone.now)

    personal = {
        "name": Name("id", order=-3),
        "offered_to": Link(merge=MOVE, delete=CLEAR, export=None),
    }

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.username is None

    def check_password(self, raw_password: str | None) -> bool:
        """Unlike Django's, its upgrade of an old hash cannot undo a change made meanwhile."""

        def upgrade(password: str) -> None:
            unchanged = Player.objects.filter(pk=self.pk, password=self.password)
            self.password = hashers.make_password(password)
            unchanged.update(password=self.password)

        return hashers.check_password(raw_password, self.password, upgrade)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        if not isinstance(username, str):
            return username
        return unicodedata.normalize("NFKC", tidy(username)).casefold()


class Devices(models.QuerySet["Device"]):
    def unexpired(self) -> Self:
        kept_for = timedelta(seconds=settings.SESSION_COOKIE_AGE)
        return self.filter(renewed__gt=query_time(ago=kept_for))


class Device(models.Model):
    """A login in one browser. Only the hash of its cookie's secret is kept."""

    # Null for a browser that has made a course, and has yet to give a name.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="devices")
    digest = models.CharField(max_length=64, unique=True)
    # False for a guest whom the browser remembers while someone else plays.
    playing = models.BooleanField(default=True)
    browser = models.CharField(max_length=20, blank=True)
    system = models.CharField(max_length=20, blank=True)
    # Empty until its browser has said.
    zone = models.CharField(max_length=64, blank=True, default="", db_default="")
    # To within an hour: when this player last used it, and when anyone did.
    last_used = models.DateTimeField(default=timezone.now)
    renewed = models.DateTimeField(default=timezone.now)

    personal = {
        "player": Link(
            merge=MOVE,
            delete=DROP,
            export=Export("devices", "browser", "system", "zone", "last_used"),
        )
    }

    objects = Devices.as_manager()

    def __str__(self) -> str:
        names = {"browser": self.browser, "system": self.system}
        known = [name for name in names.values() if name not in ("", user_agents.UNKNOWN)]
        if len(known) == 2:
            return _("%(browser)s on %(system)s") % names
        return known[0] if known else _("A browser")

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone or settings.TIME_ZONE)


class SentForm(models.Model):
    """A form that has been answered, in case it is sent again. See `players.repeats`."""

    key = models.CharField(max_length=64, primary_key=True)
    browser = models.CharField(max_length=64, db_index=True)
    contents = models.CharField(max_length=64)
    location = models.TextField()
    # Whether it made something, and the login among that.
    made = models.BooleanField(default=False)
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="+")
    new_guest = models.BooleanField(default=False)
    # With the browser's CSRF cookie, which is not stored, this gives the secrets that it made.
    salt = models.CharField(max_length=32)
    sent = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A form sent at {self.sent}"


class Token(models.Model):
    """An API token. Only its hash is kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    personal = {
        "player": Link(merge=DROP, delete=DROP, export=Export("tokens", "name", "created")),
        "name": NO_COPY,
    }

    def __str__(self) -> str:
        return self.name


class OneUseLink(models.Model):
    class Purpose(models.TextChoices):
        DEVICE = "device"
        RESET = "reset"

    player = models.ForeignKey(Player, models.CASCADE, related_name="links")
    purpose = models.CharField(max_length=6, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    personal = {"player": GOES}

    def __str__(self) -> str:
        return f"{self.purpose} link"


class HiddenName(models.Model):
    """What one row said before its player's name was hidden, so that it can be put back."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="hidden_names")
    model = models.CharField(max_length=40)
    row = models.BigIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)

    personal = {
        "player": Link(merge=DROP, delete=DROP, export=Export("hidden_names", "name")),
        "name": NO_COPY,
    }

    def __str__(self) -> str:
        return f"{self.model} {self.row}"


class Report(models.Model):
    """A complaint that the operator has yet to deal with. Who made it is not kept."""

    # Null where the name was typed, and not picked from a board.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="reports")
    name = models.CharField(max_length=NAME_LENGTH)
    reason = models.CharField(max_length=REPORT_LENGTH, blank=True)
    page = models.CharField(max_length=200, blank=True)
    made = models.DateTimeField(default=timezone.now)

    personal = {"player": Link(merge=MOVE, delete=DROP, export=None), "name": NO_COPY}

    def __str__(self) -> str:
        return f"Report {self.pk}"


class OperatorAction(models.Model):
    """A line of the operator's log. Names are looked up, so that a deleted one is gone."""

    class Kind(models.TextChoices):
        HIDE = "hide"
        SHOW = "show"
        SUSPEND = "suspend"
        REINSTATE = "reinstate"
        DISMISS = "dismiss"
        END_LINK = "end_link"

    kind = models.CharField(max_length=10, choices=Kind)
    operator = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="actions_taken")
    # The code of a course whose link no longer lets strangers into a private server.
    course = models.CharField(max_length=40, blank=True, db_default="")
    at = models.DateTimeField(default=timezone.now)

    personal = {
        "operator": Link(merge=MOVE, delete=CLEAR, export=None),
        "player": Link(merge=MOVE, delete=CLEAR, export=Export("moderation", "kind", "at")),
    }

    def __str__(self) -> str:
        return self.kind


class FailedMail(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    error = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)

    personal = {"player": GOES}

    def __str__(self) -> str:
        return self.error
