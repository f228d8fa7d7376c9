"""A club, its members and its notices."""

from functools import cached_property
from typing import Self
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from common.codes import new_code, new_secret
from common.errors import Conflict
from common.languages.alphabet import Alphabetical
from common.personal import CLEAR, KEEP, MOVE, STAYS, Export, Link, Name
from common.prepared import Prepared
from common.text import NAME_LENGTH, TITLE_LENGTH, shown_name
from golfengine import Rules, Undo
from players.models import Player

MAX_MEMBERS = 5001  # a full roster and its organiser
DESCRIPTION_LENGTH = 300
NOTICE_LENGTH = 1000


class Club(models.Model):
    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=TITLE_LENGTH)
    description = models.TextField(blank=True, default="")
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
        return self.members.active().order_by(Alphabetical("name_key"))

    @cached_property
    def people(self) -> dict[int, int]:
        """By member, whose badge they show. It follows a merge, as a stored result does not."""
        members = self.members.values_list("pk", "player", "merged_into")
        own = {member: entrant_of(member, player) for member, player, _into in members}
        return {member: own[into or member] for member, _player, into in members}

    def require_room(self, more: int) -> None:
        if sum(_present(self.pk)) + more > MAX_MEMBERS:
            message = _("A club can have at most 5,000 members besides its founder.")
            raise Conflict("club_full", message)


class Members(models.QuerySet["Member"]):
    def active(self) -> Self:
        return self.filter(status=Member.Status.ACTIVE)

    def pending(self) -> Self:
        return self.filter(status=Member.Status.PENDING)

    def waiting(self) -> Self:
        """For an organiser's answer: newcomers, and those who ask to come back."""
        return self.filter(Q(status=Member.Status.PENDING) | ~Q(asks_as=""))

    def present(self) -> Self:
        """Those who hold a name: members, and people waiting to be."""
        return self.filter(status__in=[Member.Status.ACTIVE, Member.Status.PENDING])

    def organisers(self) -> Self:
        return self.active().filter(organiser=True).exclude(player__is_active=False)

    def with_a_device(self) -> Self:
        return self.filter(player__isnull=False, shut_out=False)

    def with_own_names(self) -> Self:
        """Not a deleted account, a merged record, or a claim to a name on the roster."""
        return self.filter(merged_into=None, claims=None).exclude(name_key="")

    def restorable(self) -> Self:
        turned_away = [Member.Status.REMOVED, Member.Status.DECLINED]
        return self.with_own_names().filter(status__in=turned_away)


class Member(models.Model):
    """A place in a club. Results belong to it, so they outlast a lost phone or a change of name."""

    class Status(models.TextChoices):
        PENDING = "pending"
        ACTIVE = "active"
        LEFT = "left"
        REMOVED = "removed"
        DECLINED = "declined"
        MERGED = "merged"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    # Null until a name from the roster is claimed, and after its account is deleted.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="memberships")
    name = models.CharField(max_length=NAME_LENGTH)
    name_key = models.TextField()
    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    organiser = models.BooleanField(default=False)
    organiser_invited = models.BooleanField(default=False)
    # Their device was lost, and `player` only holds the place until their new link is used.
    shut_out = models.BooleanField(default=False)
    joined = models.DateTimeField(default=timezone.now)
    # The secret on their slip, which works until they have a device. Readable, to print it again.
    link = models.CharField(max_length=24, unique=True, null=True, blank=True)
    # While pending: the name on the roster that this person says is theirs.
    claims = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # For someone who asks to come back. Nothing else of theirs changes until that is approved.
    asks_as = models.CharField(max_length=NAME_LENGTH, blank=True, db_default="")
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="merged")
    # Whose a merged record was, so that deleting their account can still find its name.
    former_player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    calendar = models.CharField(max_length=24, unique=True, default=new_secret)

    personal = {
        "player": Link(
            merge="clubs.members.player_changes.merge_places",
            delete="clubs.members.player_changes.delete_places",
            export=Export("clubs", "club__name", "name", "status", "organiser", "joined"),
            order=1,
        ),
        "former_player": Link(merge=MOVE, delete=CLEAR, export=None),
        "merged_into": Link(merge=MOVE, delete=KEEP, export=None),
        "claims": STAYS,
        "asks_as": Name("player", stored_as="asks_as"),
        "name": Name(
            "player",
            "former_player",
            "merged_into__player",
            also=("name_key",),
            rekey="clubs.members.names.rekey",
            order=-2,
        ),
    }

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

    def clean(self) -> None:
        """For the host's admin pages."""
        organisers = self.club.members.organisers()
        if not self.organiser and list(organisers) == [self]:
            raise ValidationError(_("A club needs an organiser. Make someone else one first."))

    @property
    def shown_name(self) -> str:
        return shown_name(self.name)

    @property
    def active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def present(self) -> bool:
        return self.status in (self.Status.ACTIVE, self.Status.PENDING)

    @property
    def waiting(self) -> bool:
        return self.status == self.Status.PENDING or bool(self.asks_as)

    @property
    def turned_away(self) -> bool:
        return self.status in (self.Status.REMOVED, self.Status.DECLINED)

    @property
    def has_own_name(self) -> bool:
        return bool(self.name_key) and not (self.claims_id or self.merged_into_id)

    @property
    def has_device(self) -> bool:
        return self.player_id is not None and not self.shut_out

    @property
    def has_account(self) -> bool:
        return self.player is not None and not self.player.is_guest

    @property
    def entrant(self) -> int:
        return entrant_of(self.pk, self.player_id)


def entrant_of(member_id: int, player_id: int | None) -> int:
    """The id on a board: the player's, or a negative one for a name not yet claimed."""
    return player_id or -member_id


@Prepared
def _present(club_id: int) -> models.QuerySet[Member, int]:
    members = Member.objects.present().filter(club=club_id).values("club")
    return members.annotate(count=models.Count("pk")).values_list("count", flat=True)


class Notice(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="notices")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    text = models.TextField()
    posted = models.DateTimeField(default=timezone.now)

    personal = {"author": Link(merge=MOVE, delete=KEEP, export=Export("notices", "text", "posted"))}

    def __str__(self) -> str:
        return self.text
