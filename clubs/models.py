"""Clubs, their members, and the events they play."""

from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from common.codes import new_code, new_secret
from common.text import NAME_LENGTH, TITLE_LENGTH
from courses.models import Competition, Scorecard
from golfengine import Rules, Undo
from golfengine.formats import Format
from players.models import Player

REASON_LENGTH = 100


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
    def active_members(self) -> "models.QuerySet[Member]":
        return self.members.filter(status=Member.Status.ACTIVE).order_by("name_key")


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
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("member", args=[self.club.code, self.pk])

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


class StartingHandicap(models.Model):
    """An organiser's figure, used until the member has three cards."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="starting_handicaps")
    rules = models.CharField(max_length=6)
    value = models.DecimalField(max_digits=3, decimal_places=1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "rules"], name="one_figure_each")]

    def __str__(self) -> str:
        return f"{self.value} under {self.rules}"


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=TITLE_LENGTH)
    # For first place, second place and so on.
    points = models.JSONField()
    best = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_season_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.code])


class Championship(models.Model):
    """Its rounds are events, which all have the same terms."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="championships")
    code = models.CharField(max_length=12, unique=True, default=new_code)
    name = models.CharField(max_length=TITLE_LENGTH)
    cut_after = models.PositiveSmallIntegerField(null=True)
    cut_size = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("championship", args=[self.code])


class Event(models.Model):
    """What a club adds to a competition."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    competition = models.OneToOneField(Competition, models.PROTECT, related_name="event")
    format = models.CharField(max_length=10, default=Format.STROKE.value)
    net = models.BooleanField(default=False)
    # What the course designer was asked for: all that anyone learns of a sealed course.
    difficulty = models.CharField(max_length=6, blank=True)
    clearable = models.BooleanField(default=False)
    walk_ins = models.BooleanField(default=False)
    admitted = models.ManyToManyField(Member, related_name="admissions")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="events")
    double = models.BooleanField(default=False)
    championship = models.ForeignKey(Championship, models.CASCADE, null=True, related_name="events")
    round_number = models.PositiveSmallIntegerField(null=True)
    # Whether the members who never started have been written down.
    settled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.competition.get_absolute_url()

    @property
    def name(self) -> str:
        return self.competition.name

    @property
    def code(self) -> str:
        return self.competition.code


class Entry(models.Model):
    """A member in an event's field: with their card, or without one if they never started."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, models.CASCADE, related_name="entries")
    # The same member, unless they were merged after this event's season or championship ended.
    counts_for = models.ForeignKey(Member, models.CASCADE, related_name="results")
    card = models.OneToOneField(Scorecard, models.PROTECT, null=True, related_name="entry")
    # As published, for an entry with no card to hold them.
    entrant = models.BigIntegerField(null=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Frozen when the card starts.
    handicap = models.SmallIntegerField(null=True)
    disqualified_for = models.CharField(max_length=REASON_LENGTH, blank=True)

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return self.card.name if self.card else self.name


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
