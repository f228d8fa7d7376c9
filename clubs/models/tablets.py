"""A club's shared tablets, and the members whom an organiser has put on them."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models.members import Club, Member
from common.personal import CLEAR, DROP, MOVE, Export, Link
from players.models import Device


class Tablet(models.Model):
    """A browser, whose `device` has no player, or else a script, whose token's hash is kept."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="tablets")
    device = models.OneToOneField(Device, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True, null=True, blank=True)
    made = models.DateTimeField(default=timezone.now)
    last_used = models.DateTimeField(default=timezone.now)
    # In a browser: who confirmed their name last. See `clubs.tablets.turns`.
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    personal = {"member": Link(merge=CLEAR, delete=CLEAR, export=None)}

    def __str__(self) -> str:
        return str(self.device) if self.device else _("A program")


class TabletPass(models.Model):
    """Lets a member use the club's tablets although they have a device of their own."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="tablet_pass")

    personal = {
        "member": Link(merge=MOVE, delete=DROP, export=Export("club_tablets", "member__club__name"))
    }

    def __str__(self) -> str:
        return f"Tablet pass {self.pk}"
