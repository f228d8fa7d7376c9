"""A group, its members, and the days on which each member's daily round counts in it."""

from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from common.codes import new_code, new_secret
from common.personal import STAYS, Export, Link
from common.text import TITLE_LENGTH, shown_name
from players.models import Player


class Group(models.Model):
    code = models.CharField(max_length=12, unique=True, default=new_code)
    invite = models.CharField(max_length=24, unique=True, default=new_secret)
    name = models.CharField(max_length=TITLE_LENGTH)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.code])

    @property
    def invite_path(self) -> str:
        return reverse("group-invite", args=[self.invite])


class GroupMembers(models.QuerySet["GroupMember"]):
    def present(self) -> Self:
        return self.filter(status=GroupMember.Status.PRESENT)


class GroupMember(models.Model):
    """One row of the group's table. It outlasts leaving, a lost phone and a deleted account."""

    class Status(models.TextChoices):
        PRESENT = "present"
        LEFT = "left"
        # Cannot come back by the link as it stands.
        REMOVED = "removed"

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="group_places")
    status = models.CharField(max_length=7, choices=Status, default=Status.PRESENT)
    maker = models.BooleanField(default=False)
    joined = models.DateTimeField(default=timezone.now)
    link_digest = models.CharField(max_length=64, unique=True, null=True, blank=True)
    link_expires = models.DateTimeField(null=True)

    personal = {
        "player": Link(
            merge="friends.groups.player_changes.merge_places",
            delete="friends.groups.player_changes.delete_places",
            export=Export(
                "groups", "status", "maker", "joined", code="group__code", name="group__name"
            ),
            order=1,
        )
    }

    objects = GroupMembers.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "player"], name="one_place_in_a_group")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return shown_name(self.player.name if self.player else "")

    @property
    def present(self) -> bool:
        return self.status == self.Status.PRESENT


class Spell(models.Model):
    """The days on which one entrant's daily rounds count for a member.

    A closed card keeps its entrant for good, so no later merge or deletion moves a past day.
    """

    member = models.ForeignKey(GroupMember, models.CASCADE, related_name="spells")
    entrant = models.BigIntegerField()
    first_day = models.DateField()
    last_day = models.DateField(null=True)

    personal = {"entrant": STAYS}

    def __str__(self) -> str:
        return f"{self.entrant} from {self.first_day}"
