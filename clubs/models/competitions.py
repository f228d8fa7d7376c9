"""What a club plays, and its results."""

from django.db import models
from django.urls import reverse

from clubs.models.members import Club, Member
from common.codes import new_code
from common.text import NAME_LENGTH, TITLE_LENGTH
from courses.models import Competition, Scorecard
from golfengine.scoring.formats import Format

REASON_LENGTH = 100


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
