"""A course, the competitions played on it, and each player's scorecard."""

from datetime import date
from fractions import Fraction
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.codes import new_code
from common.languages.formats import date_text
from common.personal import DROP, MOVE, NO_COPY, STAYS, Export, Link, Name
from common.prepared import Prepared
from common.text import NAME_LENGTH, TITLE_LENGTH, numbered, shown_name
from courses import policies
from golfengine import Round, Rules, Undo
from golfengine.game.round import FINISH
from golfengine.scoring.par import HOLE_PAR, HOLES, SHORT_HOLES, to_par
from golfengine.solver.ratings import Difficulty, difficulty
from golfengine.solver.rivals import RIVALS
from players.models import Device, Player


class Course(models.Model):
    """Nine deals and a rule set. A row is never changed."""

    # Text, because a deal number overflows a 64-bit column.
    deal_numbers = models.TextField(editable=False)
    rules = models.CharField(max_length=6, choices=[(r.value, r.value) for r in Rules])
    # A mean of eight whole numbers, which a float holds exactly.
    rating = models.FloatField(editable=False)
    # Whether its deals were chosen so that every one can be cleared.
    clearable = models.BooleanField(default=False, db_default=False, editable=False)

    def __str__(self) -> str:
        return f"Course {self.pk}"

    @property
    def deals(self) -> tuple[int, ...]:
        return tuple(map(int, self.deal_numbers.split()))

    @property
    def rule_set(self) -> Rules:
        return Rules(self.rules)

    @property
    def difficulty(self) -> Difficulty:
        return difficulty(Fraction(self.rating), self.rule_set)


def daily_code(day: date) -> str:
    return f"daily-{day.isoformat()}"


def day_of(code: str) -> date:
    return date.fromisoformat(code.removeprefix("daily-"))


def rival_label(level: int) -> str:
    return _("%(name)s (computer)") % {"name": _(RIVALS[level].name)}


class Competitions(models.QuerySet["Competition"]):
    def closed(self) -> Self:
        return self.filter(closes__lte=timezone.now())

    def not_closed(self) -> Self:
        return self.exclude(closes__lte=timezone.now())

    def dailies(self, first: date = date.min, last: date = date.max) -> Self:
        return self.filter(
            kind=Competition.Kind.DAILY, code__range=(daily_code(first), daily_code(last))
        )


class Competition(models.Model):
    """Some players on one course, in one window, under one undo policy, open or sealed."""

    Kind = policies.Kind

    code = models.CharField(max_length=40, unique=True, default=new_code)
    kind = models.CharField(max_length=6, choices=Kind, default=Kind.SHARED)
    # Empty for a daily course, unless the host has renamed it, and for a match on the ladder.
    name = models.CharField(max_length=TITLE_LENGTH)
    course = models.ForeignKey(Course, models.PROTECT, related_name="competitions")
    creator = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="courses")
    # In place of `creator`, until its maker gives a name.
    made_on = models.ForeignKey(
        Device, models.SET_NULL, null=True, related_name="unclaimed_courses"
    )
    undo = models.CharField(max_length=4, choices=[(u.value, u.value) for u in Undo])
    # How many of the course's deals are played, from the first.
    holes = models.PositiveSmallIntegerField(default=HOLES)
    # The level of the computer that it is played against.
    rival = models.PositiveSmallIntegerField(null=True)
    hints = models.BooleanField(default=True)
    sealed = models.BooleanField(default=False)
    opens = models.DateTimeField(null=True)
    closes = models.DateTimeField(null=True)
    cancelled = models.BooleanField(default=False)
    # Play opens when its maker says so, and `opens` is empty until then.
    together = models.BooleanField(default=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch_of")
    # Shared by a course and its run of rematches: the id of the first.
    first_course = models.BigIntegerField(null=True, db_index=True)
    # Whether everything that happens at its close has been done.
    close_done = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    personal = {
        "creator": Link(
            merge=MOVE,
            delete="courses.owners.delete_courses",
            export=Export("courses_made", "code", "name", "created"),
        ),
        "name": NO_COPY,
    }

    objects = Competitions.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(closes__gt=F("opens")), name="closes_after_opening"),
            models.CheckConstraint(
                condition=Q(sealed=False) | Q(closes__isnull=False), name="a_seal_ends"
            ),
        ]
        indexes = [models.Index(fields=["closes"], condition=Q(close_done=False), name="due")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("event" if self.policy.members_only else "course", args=[self.code])

    @property
    def policy(self) -> policies.Policy:
        return policies.POLICIES[self.kind]

    @property
    def day(self) -> date | None:
        """The date of a daily course."""
        return day_of(self.code) if self.kind == self.Kind.DAILY else None

    @property
    def title(self) -> str:
        if self.rival and not self.name:
            return _("You v %(name)s") % {"name": rival_label(self.rival)}
        if self.name or not self.day:
            return self.name
        return _("Daily course, %(date)s") % {"date": date_text(self.day, "day and year")}

    @property
    def api_name(self) -> str:
        """The same in every language."""
        if self.rival and not self.name:
            return f"You v {RIVALS[self.rival].name} (computer)"
        day = self.day
        return self.name or (f"Daily course, {day.day} {day:%B %Y}" if day else "")

    def run(self) -> Competitions:
        """This course, with those that it is a rematch of and its own rematches."""
        same = Q(first_course=self.first_course) if self.first_course else Q(pk=self.pk)
        return Competition.objects.filter(same)

    def locked(self) -> "Competition":
        """A fresh copy, held until the transaction ends. SQLite's are exclusive anyway."""
        if found := _locked.first(self.pk):
            return found
        raise Competition.DoesNotExist

    @property
    def waiting(self) -> bool:
        """For its maker to start it."""
        return self.together and self.opens is None

    @property
    def upcoming(self) -> bool:
        return self.waiting or (self.opens is not None and timezone.now() < self.opens)

    @property
    def closed(self) -> bool:
        return self.closes is not None and self.closes <= timezone.now()

    @property
    def live(self) -> bool:
        return not (self.upcoming or self.closed or self.cancelled)

    @property
    def secret(self) -> bool:
        """While true, nothing that follows from the deal numbers may be shown to anyone."""
        return self.sealed and not self.closed

    @property
    def shut(self) -> bool:
        """While true, nobody may watch, replay or review even a hole that they have played."""
        return self.secret and not self.policy.opens_as_played

    @property
    def deals(self) -> tuple[int, ...]:
        """Those that are played."""
        return self.course.deals[: self.holes]

    @property
    def par(self) -> int:
        return self.holes * HOLE_PAR

    @property
    def public_deals(self) -> list[str] | None:
        return None if self.secret else list(map(str, self.deals))

    @property
    def undo_policy(self) -> Undo:
        return Undo(self.undo)

    def new_round(self) -> Round:
        return Round.start(self.deals, self.course.rules, self.undo)


@Prepared
def _locked(competition_id: int) -> Competitions:
    return Competition.objects.select_for_update(no_key=True).filter(pk=competition_id)


class Status(models.TextChoices):
    FINISHED = "F", _("finished")
    PLAYING = "playing", _("on the course")
    NO_RETURN = "NR", _("no return")
    WITHDRAWN = "WD", _("withdrawn")


class Note(models.TextChoices):
    """Why a card ended unfinished. `notes.words` gives the sentence that a player reads."""

    SECOND_ATTEMPT = "second_attempt", _("A second attempt")
    CANCELLED = "cancelled", _("The event was cancelled")
    NOT_A_MEMBER = "not_a_member", _("No longer a member")
    TIME_RAN_OUT = "time_ran_out", _("Time ran out")
    SHORT_ROUND = "short_round", _("Three holes")


# What bests and averages count: nine holes, and not against the computer.
FULL_ROUND = Q(status=Status.FINISHED, competition__holes=HOLES, competition__rival=None)
# See `Scorecard.short`.
_SHORT = Q(
    competition__kind=Competition.Kind.DAILY,
    hole_scores__regex=rf"^\S+( \S+){{{SHORT_HOLES - 1}}}$",
)


class Scorecards(models.QuerySet["Scorecard"]):
    def playing(self) -> Self:
        return self.filter(status=Status.PLAYING)

    def finished(self) -> Self:
        return self.filter(status=Status.FINISHED)

    def exclude_short(self) -> Self:
        return self.exclude(_SHORT)

    def finished_or_short(self) -> Self:
        return self.filter(Q(status=Status.FINISHED) | _SHORT)

    def on_open_boards(self) -> Self:
        return self.exclude(competition__closes__lte=timezone.now())

    def outside_clubs(self) -> Self:
        return self.filter(policies.where("competition", members_only=False))


class Scorecard(models.Model):
    """One round. `log` is the truth, and `stored_scores.tally` derives the figures below it."""

    competition = models.ForeignKey(
        Competition, models.PROTECT, related_name="cards", db_index=False
    )
    # The owner now. Null once their account is deleted.
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="cards", db_index=False
    )
    # Who the board says played it. After the close, no merge, move or rename changes these.
    # The name is empty once their account is deleted: see `shown_name`.
    entrant = models.BigIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    name_key = models.TextField()
    namesake = models.PositiveIntegerField(default=1)

    ranked = models.BooleanField()
    hidden = models.BooleanField(default=False, help_text="Taken off a public board.")
    status = models.CharField(max_length=7, choices=Status, default=Status.PLAYING)
    note = models.CharField(max_length=100, blank=True, choices=Note)
    started = models.DateTimeField(default=timezone.now)
    moved = models.DateTimeField(null=True)  # when its last action was stored
    ended = models.DateTimeField(null=True)

    # One letter an accepted action, so its length is the round's `seq`.
    log = models.TextField(blank=True)
    hole_scores = models.CharField(max_length=40, blank=True)
    total = models.SmallIntegerField(default=0)
    best_hole = models.SmallIntegerField(null=True)
    cleared = models.SmallIntegerField(default=0)
    longest_run = models.SmallIntegerField(default=0)
    # Orders the cards of one status, so that an index can page a board of any size.
    sort_key = models.BigIntegerField()

    personal = {
        # After clubs and groups have had their say. `history.exports` streams the rounds.
        "player": Link(
            merge="courses.owners.merge_cards",
            delete="courses.owners.delete_cards",
            export=None,
            order=2,
        ),
        "entrant": STAYS,
        "name": Name(
            "entry__member",
            "player",
            lambda player: Q(entrant=player, entry__member__merged__former_player=player),
            also=("name_key", "namesake"),
            rekey="courses.owners.rekey",
            stored_as="card",
            order=-1,
        ),
    }

    objects = Scorecards.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["competition", "entrant"], condition=Q(ranked=True), name="one_ranked_card"
            )
        ]
        indexes = [
            models.Index(
                fields=["competition", "status", "sort_key", "id"],
                condition=Q(ranked=True, hidden=False),
                name="board_order",
            ),
            models.Index(fields=["competition", "name_key", "namesake"], name="namesakes"),
            models.Index(fields=["player", "competition"], name="a_players_cards"),
            models.Index(fields=["player", "-id"], name="a_players_history"),
            models.Index(fields=["player", "status"], name="a_players_live_cards"),
        ]

    def __str__(self) -> str:
        return f"Round {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("round" if self.playing else "card", args=[self.pk])

    @property
    def shown_name(self) -> str:
        return shown_name(self.name)

    @property
    def person(self) -> int:
        """Whose badge it shows. Unlike `entrant`, this follows a merge."""
        return self.player_id or self.entrant

    @property
    def label(self) -> str:
        return numbered(self.shown_name, self.namesake)

    @property
    def scores(self) -> list[int]:
        return [int(score) for score in self.hole_scores.split()]

    @property
    def to_par(self) -> int:
        return to_par(self.scores)

    @property
    def playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def short(self) -> bool:
        """Stopped after the daily course's third hole, which is no unfinished business."""
        return len(self.scores) == SHORT_HOLES and self.competition.day is not None

    @property
    def practice(self) -> bool:
        """Kept off a board that its course has."""
        return not self.ranked and self.competition.policy.has_board

    @property
    def hole_logs(self) -> list[str]:
        """The actions of each finished hole."""
        return self.log.split(FINISH)[:-1]

    def replay(self) -> Round:
        return self.competition.new_round().after(self.log)


class FormerOwner(models.Model):
    """A player whose round left with their place in a group. It is still their one attempt."""

    card = models.ForeignKey(Scorecard, models.CASCADE, related_name="former_owners")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)

    personal = {"player": Link(merge=MOVE, delete=DROP, export=None)}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "card"], name="one_former_owner")]

    def __str__(self) -> str:
        return f"Former owner {self.pk}"
