"""A club and its members."""

from typing import Self
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from common.codes import new_code, new_secret
from common.text import NAME_LENGTH, TITLE_LENGTH, shown_name
from golfengine import Rules, Undo
from players.models import Player


class Club(models.Model):
    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=TITLE_LENGTH)
    time_zone = models.CharField(max_length=64)
    # Null while the link is switched off.
    invite = models.CharField(max_length=24, unique=True, null=True, blank=True, default=new_secret)
    approval = models.BooleanField(default=False)
    # What new events start from.
    rules = models.CharField(max_length=6, default=Rules.QUEENS.value)
    undo = models.CharField(max_length=4, default=Undo.FAIR.value)
    founded = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def active_members(self) -> "Members":
        return self.members.active().order_by("name_key")


class Members(models.QuerySet["Member"]):
    def active(self) -> Self:
        return self.filter(status=Member.Status.ACTIVE)

    def pending(self) -> Self:
        return self.filter(status=Member.Status.PENDING)


class Member(models.Model):
    """A place in a club. Results belong to it, so they outlast a lost phone or a change of name."""

    class Status(models.TextChoices):
        PENDING = "pending"
        ACTIVE = "active"
        LEFT = "left"
        REMOVED = "removed"
        MERGED = "merged"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    # Null until a name from the roster is claimed, and after its account is deleted.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="memberships")
    name = models.CharField(max_length=NAME_LENGTH)
    name_key = models.TextField()
    status = models.CharField(max_length=7, choices=Status, default=Status.ACTIVE)
    organiser = models.BooleanField(default=False)
    joined = models.DateTimeField(default=timezone.now)
    # A one-use link to this place. Kept readable so that its slip can be printed again.
    link = models.CharField(max_length=24, unique=True, null=True, blank=True)
    # While pending: the name on the roster that this person says is theirs.
    claims = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="merged")
    # Whose a merged record was, so that deleting their account can still find its name.
    former_player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    calendar = models.CharField(max_length=24, unique=True, default=new_secret)

    objects = Members.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_place_a_player"),
            models.UniqueConstraint(
                fields=["club", "name_key"],
                condition=Q(status__in=["pending", "active"]),
                name="one_member_a_name",
            ),
        ]

    def __str__(self) -> str:
        return self.shown_name

    def get_absolute_url(self) -> str:
        return reverse("member", args=[self.club.code, self.pk])

    @property
    def shown_name(self) -> str:
        return shown_name(self.name)

    @property
    def active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def has_account(self) -> bool:
        return self.player is not None and not self.player.is_guest

    @property
    def entrant(self) -> int:
        """The id on a board: the player's, or a negative one for a name not yet claimed."""
        return self.player_id or -self.pk
