"""Someone on a new device says who they are, and waits for that to be confirmed."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from clubs.models import Member
from common.personal import DROP, GOES, MOVE, Link
from friends.groups.models import GroupMember
from players.models import Device, Player

# Long enough for "on her next visit".
WAITS_FOR = timedelta(days=7)


class AboutAPlace(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    group_member = models.ForeignKey(GroupMember, models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True


class DeviceRequests(models.QuerySet["DeviceRequest"]):
    def current(self) -> Self:
        return self.filter(made__gt=timezone.now() - WAITS_FOR)

    def unanswered(self) -> Self:
        return self.current().filter(refused=False, device__player=None)


class DeviceRequest(AboutAPlace):
    """“I am Gran.” It is deleted when it is allowed. A shared course has no place to move."""

    device = models.OneToOneField(Device, models.CASCADE, related_name="request")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # The login of the guest who was playing there, whose rounds may be the same person's.
    before = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="+")
    # The one that the new device shows, and those to pick it from.
    number = models.PositiveSmallIntegerField()
    choices = models.JSONField()
    # Whoever can vouch has been asked too, since the player's own devices are lost.
    lost = models.BooleanField(default=False)
    refused = models.BooleanField(default=False)
    then = models.CharField(max_length=200)
    made = models.DateTimeField(default=timezone.now)

    personal = {"member": GOES, "player": GOES}

    objects = DeviceRequests.as_manager()

    def __str__(self) -> str:
        return f"Request {self.pk}"

    @property
    def guest(self) -> Player | None:
        """Whoever stepped aside for it, unless they have been signed out or are playing again."""
        player = self.before.player if self.before and not self.before.playing else None
        return player if player and player.is_guest else None


class LostPhoneLink(AboutAPlace):
    """Vouching ahead of time: the place moves to the device that uses it."""

    digest = models.CharField(max_length=64, unique=True)
    # Null in a link from an earlier release, as `expires` is in a club's.
    voucher = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField(null=True)

    personal = {"member": GOES, "voucher": Link(merge=MOVE, delete=DROP, export=None)}

    def __str__(self) -> str:
        return f"Lost phone link {self.pk}"
