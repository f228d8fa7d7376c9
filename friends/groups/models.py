"""A group, its members, and its days."""

from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from common.codes import new_code, new_secret
from common.personal import Export, Link
from common.text import TITLE_LENGTH, shown_name
from courses.models import Competition, Scorecard
from golfengine.scoring.par import HOLES
from players.models import Player


class Group(models.Model):
    code = models.CharField(max_length=12, unique=True, default=new_code)
    invite = models.CharField(max_length=24, unique=True, default=new_secret)
    name = models.CharField(max_length=TITLE_LENGTH)
    created = models.DateTimeField(default=timezone.now)
    # As last chosen. A day that had begun by then has its own.
    holes = models.PositiveSmallIntegerField(default=HOLES)
    strokes = models.BooleanField(default=False)
    # For a group from before there was a choice, until its maker has answered.
    offer_short = models.BooleanField(default=False)
    # Its first date that has not closed, and the earliest that this one may.
    open_from = models.DateField()
    closes = models.DateTimeField(db_index=True)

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

    def past_their_trial(self) -> Self:
        return self.exclude(on_trial_until__gt=timezone.now())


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
    # The first day on which the round of its present player counts.
    since = models.DateField()
    # The id that its rows go on showing once it has no player.
    former_player = models.BigIntegerField(null=True)
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    merged_on = models.DateField(null=True)
    # While a maker who was vouched for on a new device can be undone.
    on_trial_until = models.DateTimeField(null=True)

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
    def entrant(self) -> int:
        return self.player_id or self.former_player or 0

    @property
    def last_daily(self) -> Scorecard | None:
        played = Scorecard.objects.finished_or_short().filter(player=self.player)
        return played.filter(competition__in=Competition.objects.dailies()).last()

    @property
    def on_trial(self) -> bool:
        return self.on_trial_until is not None and self.on_trial_until > timezone.now()

    @property
    def present(self) -> bool:
        return self.status == self.Status.PRESENT


class GroupDay(models.Model):
    """A group's day on one daily course. Once it is stored, nothing changes it or its entries."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="days", db_index=False)
    daily = models.ForeignKey(Competition, models.CASCADE, related_name="group_days")
    date = models.DateField()
    holes = models.PositiveSmallIntegerField(default=HOLES)
    with_strokes = models.BooleanField(default=False)
    # By member id. Null until the day's first round starts.
    strokes_given = models.JSONField(null=True)
    all_finished = models.BooleanField(default=False)
    stored = models.BooleanField(default=False)
    # Once it is stored: when it closed, and the rating of its holes.
    closes = models.DateTimeField(null=True)
    rating = models.FloatField(default=0)
    # For a day that closed under release 0.2, which parted level totals by their last holes.
    by_countback = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "date"], name="one_day")]

    def __str__(self) -> str:
        return str(self.date)

    @classmethod
    def of(cls, group: Group, daily: Competition) -> Self:
        """Unsaved, on the group's present terms."""
        assert daily.day
        terms = {"holes": group.holes, "with_strokes": group.strokes}
        return cls(group=group, daily=daily, date=daily.day, **terms)


class DayEntry(models.Model):
    """A member's day. Before it is stored, it only holds a card whose player has lost the place."""

    day = models.ForeignKey(GroupDay, models.CASCADE, related_name="entries")
    member = models.ForeignKey(GroupMember, models.CASCADE, related_name="entries")
    card = models.ForeignKey(Scorecard, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=7, blank=True)
    hole_scores = models.CharField(max_length=40, blank=True)
    strokes = models.PositiveSmallIntegerField(default=0)
    position = models.PositiveSmallIntegerField(null=True)
    tied = models.BooleanField(default=False)
    countback = models.CharField(max_length=20, blank=True)
    # Wholes and halves, which a float holds exactly.
    points = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"Day entry {self.pk}"

    @property
    def scores(self) -> list[int]:
        return [int(score) for score in self.hole_scores.split()]

    @property
    def net(self) -> int:
        return sum(self.scores) - self.strokes
