"""Club handicaps, worked out from the stored results of sealed events."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing
from clubs.models import Club, Entry, Event, Member, Season, StartingHandicap
from common import wording
from courses.models import Status
from golfengine import Rules, Undo
from golfengine.scoring.handicaps import (
    MAX_CARDS,
    Handicap,
    differential,
    handicap_text,
    playing_handicap,
    work_out,
)

FIGURE_SET = log.Action(
    "handicap_set",
    gettext_lazy("%(actor)s set the starting handicap of %(member)s to %(value)s (%(rules)s)"),
    value=wording.handicap_text,
    rules=wording.title,
)
FIGURE_CLEARED = log.Action(
    "handicap_cleared",
    gettext_lazy("%(actor)s cleared the starting handicap of %(member)s (%(rules)s)"),
    rules=wording.title,
)


class Qualifying(NamedTuple):
    event: int
    total: int
    rating: float
    rules: Rules

    @property
    def differential(self) -> Fraction:
        return _allowance(self.rating, self.rules) + self.total


@dataclass
class Record:
    """One member's qualifying rounds under one rule set, oldest first."""

    rounds: list[Qualifying] = field(default_factory=list)
    starting: Decimal | None = None

    @property
    def held(self) -> list[Qualifying]:
        return self.rounds[-MAX_CARDS:]

    @cached_property
    def worked_out(self) -> Handicap | None:
        """Its `counted` indexes `held`."""
        return work_out([round_.differential for round_ in self.held])

    @property
    def value(self) -> Decimal | None:
        return self.worked_out.value if self.worked_out else self.starting

    @property
    def order(self) -> tuple[bool, Decimal | int]:
        return self.value is None, self.value or 0

    @property
    def playing(self) -> int | None:
        return None if (value := self.value) is None else playing_handicap(value)

    @property
    def text(self) -> str:
        return "" if (value := self.value) is None else wording.handicap_text(value)

    @property
    def playing_text(self) -> str:
        return "" if (playing := self.playing) is None else wording.handicap_text(playing)


def records(club: Club, rules: Rules, member: Member | None = None) -> defaultdict[int, Record]:
    """By member id, for the whole club or for one member."""
    events = club.events.with_result().filter(
        competition__sealed=True,
        competition__undo__in=[Undo.FAIR, Undo.NONE],
        competition__course__rules=rules,
    )
    in_order = events.order_by("competition__closes", "id")
    ratings = dict(in_order.values_list("pk", "competition__course__rating"))
    whose = {"member": member} if member else {}
    entries = Entry.objects.with_card().filter(event__in=events, **whose).order_by("-card")
    # Of two merged members' cards in one event, the first started is read last, and counts.
    totals: defaultdict[int, dict[int, int | None]] = defaultdict(dict)
    for event, owner, status, total in entries.values_list("event", "member", "status", "total"):
        totals[event][owner] = total if status == Status.FINISHED.value else None
    found: defaultdict[int, Record] = defaultdict(Record)
    for event, rating in ratings.items():
        for owner, finished in totals[event].items():
            if finished is not None:
                found[owner].rounds.append(Qualifying(event, finished, rating, rules))
    for figure in StartingHandicap.objects.filter(rules=rules, member__club=club, **whose):
        found[figure.member_id].starting = figure.value
    return found


def record_of(member: Member, rules: Rules) -> Record:
    return records(member.club, rules, member)[member.pk]


def listed(club: Club, rules: Rules) -> list[tuple[Member, Record]]:
    """The club's members, lowest handicap first, and those without one last."""
    found = records(club, rules)
    rows = [(member, found[member.pk]) for member in club.active_members]
    return sorted(rows, key=lambda row: row[1].order)


def best_first(members: Sequence[Member], rules: Rules) -> list[Member]:
    found = records(members[0].club, rules) if members else {}
    return sorted(members, key=lambda member: found[member.pk].order)


def best_first_in(contest: Event | Season, members: Sequence[Member]) -> list[Member]:
    event = contest if isinstance(contest, Event) else contest.events.last()
    return best_first(
        members, Rules(event.competition.course.rules if event else contest.club.rules)
    )


def set_starting(organiser: Member, member: Member, rules: Rules, value: Decimal | None) -> None:
    with changing(organiser.club):
        member.starting_handicaps.filter(rules=rules).delete()
        if value is None:
            FIGURE_CLEARED.record(organiser, member=member, rules=rules)
            return
        member.starting_handicaps.create(rules=rules, value=value)
        FIGURE_SET.record(organiser, member=member, value=handicap_text(value), rules=rules)


@cache
def _allowance(rating: float, rules: Rules) -> Fraction:
    """The differential of a total of 0. Ratings are eighths of a stroke, so there are few."""
    return differential(0, Fraction(rating), rules)
