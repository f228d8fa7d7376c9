"""A club's events, who entered them, and their stored results."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from clubs.models.knockouts import Seed
from clubs.models.members import Club, Member
from clubs.models.runs import Championship, Knockout, Season
from common.personal import DROP, KEEP, MOVE, NO_COPY, STAYS, Link, Name
from common.prepared import Prepared, query_time
from common.text import NAME_LENGTH, shown_name
from courses.models import Competition, Scorecard
from golfengine.scoring import formats
from golfengine.scoring.sides import Format

REASON_LENGTH = 100
NOTE_LENGTH = 500


class Events(models.QuerySet["Event"]):
    def not_cancelled(self) -> Self:
        return self.filter(competition__cancelled=False)

    def closed(self) -> Self:
        return self.filter(competition__closes__lte=query_time())

    def not_closed(self) -> Self:
        return self.filter(competition__closes__gt=query_time())

    def still_on(self) -> Self:
        """Once a knockout is won, nothing is left to play for in its rounds."""
        return self.not_cancelled().not_closed().filter(knockout__ended=None)

    def upcoming(self) -> Self:
        return self.still_on().filter(competition__opens__gt=query_time())

    def live(self) -> Self:
        return self.still_on().filter(competition__opens__lte=query_time())

    def overdue(self) -> Self:
        return self.closed().filter(result_stored=False)

    def with_result(self) -> Self:
        return self.not_cancelled().filter(result_stored=True)

    def started(self) -> Self:
        return self.filter(pk__in=Entry.objects.with_card().values("event"))

    def in_order(self) -> Self:
        return self.select_related("competition").order_by("competition__opens", "id")

    def rounds(self) -> Self:
        """Of a championship or a knockout."""
        return self.not_cancelled().select_related("competition").order_by("round_number")

    def mark_revised(self) -> None:
        """So that calendar apps take up a change."""
        self.update(revision=F("revision") + 1, revised=timezone.now())


class Event(models.Model):
    """What a club adds to a competition."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    competition = models.OneToOneField(Competition, models.PROTECT, related_name="event")
    format = models.CharField(max_length=10, default=formats.DEFAULT)
    net = models.BooleanField(default=False)
    skins = models.BooleanField(default=False)
    # How many of a team's scores count on each hole. Null without teams.
    team_count = models.PositiveSmallIntegerField(null=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    # What the course designer was asked for: all that anyone learns of a sealed course.
    difficulty = models.CharField(max_length=6, blank=True)
    clearable = models.BooleanField(default=False)
    walk_ins = models.BooleanField(default=False)
    admitted = models.ManyToManyField(Member, related_name="admissions")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="events")
    week = models.PositiveSmallIntegerField(null=True)
    double = models.BooleanField(default=False)
    championship = models.ForeignKey(Championship, models.CASCADE, null=True, related_name="events")
    knockout = models.ForeignKey(Knockout, models.CASCADE, null=True, related_name="events")
    round_number = models.PositiveSmallIntegerField(null=True)
    # The secret in its public link, while it has one.
    public = models.CharField(max_length=24, unique=True, null=True, blank=True)
    revision = models.PositiveIntegerField(default=0)
    revised = models.DateTimeField(default=timezone.now)
    # Whether its result is stored, and whether that was decided "gross" or "net".
    result_stored = models.BooleanField(default=False)
    scoring = models.CharField(max_length=5, blank=True)
    # Its season's, as they were at its close.
    points = models.JSONField(default=list)
    divisions = models.PositiveSmallIntegerField(default=1)

    personal = {"admitted": Link(merge=MOVE, delete=DROP, export=None)}

    objects = Events.as_manager()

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

    @property
    def played_as(self) -> Format:
        return formats.FORMATS[self.format]

    @property
    def round_of(self) -> Championship | Knockout | None:
        return self.championship or self.knockout

    @property
    def counts_towards(self) -> Season | None:
        counts = self.season and self.season.takes_in(self.competition.closes)
        return self.season if counts and not self.competition.cancelled else None

    def attempt_of(self, member: Member) -> "Entry | None":
        """After a merge, the one that was started first."""
        if entry := _attempts.first(self.pk, member.pk):
            entry.event = self
        return entry


class Team(models.Model):
    """An event's team, or a season's, which each of its events copies."""

    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="teams")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="teams")
    name = models.CharField(max_length=NAME_LENGTH)
    players = models.ManyToManyField(Member, related_name="teams")

    personal = {
        "players": Link(merge="clubs.events.teams.merge_teams", delete=KEEP, export=None),
        "name": NO_COPY,
    }

    def __str__(self) -> str:
        return self.name


class Entries(models.QuerySet["Entry"]):
    def with_card(self) -> Self:
        return self.filter(card__isnull=False)

    def as_started(self) -> Self:
        return self.order_by(F("card").asc(nulls_last=True), "id")

    def winners(self) -> Self:
        return self.filter(position=1).order_by("card")


class Entry(models.Model):
    """A member in an event's field: with their card, or without one if they never started."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, models.CASCADE, related_name="entries")
    # The same member, unless they were merged after this event's season or championship ended.
    counts_for = models.ForeignKey(Member, models.CASCADE, related_name="results")
    # A merge drops a card that has no action, and its entry with it.
    card = models.OneToOneField(Scorecard, models.CASCADE, null=True, related_name="entry")
    # These three are fixed when the card starts.
    handicap = models.SmallIntegerField(null=True)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="entries")
    seed = models.ForeignKey(Seed, models.SET_NULL, null=True, related_name="entries")
    # Whether any of it was played on a club tablet.
    on_tablet = models.BooleanField(default=False, db_default=False)
    disqualified = models.BooleanField(default=False)
    # Emptied if the player deletes their account.
    disqualified_for = models.CharField(max_length=REASON_LENGTH, blank=True)
    # In a knockout: the card's status and scores when its match was last worked out.
    judged = models.CharField(max_length=50, blank=True, db_default="")
    # In the round that a championship's cut follows.
    made_cut = models.BooleanField(default=False)

    # The result, stored when the event settles.
    entrant = models.BigIntegerField(null=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    status = models.CharField(max_length=7, blank=True)
    note = models.CharField(max_length=20, blank=True)
    hole_scores = models.CharField(max_length=40, blank=True)
    total = models.SmallIntegerField(default=0)
    division = models.PositiveSmallIntegerField(default=1)
    # On the board that decides the event, so that winners can be looked up.
    position = models.PositiveIntegerField(null=True)

    personal = {
        # First, since teams and draws go by the card that counts.
        "member": Link(
            merge="clubs.events.member_changes.merge_entries", delete=KEEP, export=None, order=-1
        ),
        "counts_for": Link(
            merge="clubs.events.member_changes.merge_results", delete=KEEP, export=None
        ),
        "entrant": STAYS,
        "name": Name(
            "member",
            "card__player",
            lambda player: Q(entrant=player, member__merged__former_player=player),
            also=("disqualified_for",),
            like="card",
        ),
    }

    objects = Entries.as_manager()

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return shown_name(self.name if self.status or not self.card else self.card.name)


@Prepared
def _attempts(event_id: int, member_id: int) -> Entries:
    entries = Entry.objects.with_card().filter(event=event_id, member=member_id)
    return entries.select_related("card").as_started()
