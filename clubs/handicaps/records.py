"""Club handicaps, worked out from the stored results of sealed events."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing
from clubs.models import Club, Entry, Event, Member, Season, StartingHandicap
from common import wording
from common.prepared import Prepared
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

_FINISHED = Status.FINISHED.value
# Whose, in which event, its status and total, and the course's rating.
_Result = tuple[int, int, str, int, float]


class Qualifying(NamedTuple):
    event: int
    total: int
    rating: float
    rules: Rules

    @property
    def differential(self) -> Fraction:
        return _differential(self.total, self.rating, self.rules)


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


def records(club: Club, rules: Rules) -> defaultdict[int, Record]:
    """By member id."""
    return _records(rules, _results(club.pk, rules), _starting(club.pk, rules))


def record_of(member: Member, rules: Rules) -> Record:
    whose = member.club_id, rules, member.pk
    return _records(rules, _results_of(*whose), _starting_of(*whose))[member.pk]


def _results(club_id: int, rules: Rules) -> QuerySet[Entry, _Result]:
    events = Event.objects.with_result().filter(
        club=club_id,
        competition__sealed=True,
        competition__undo__in=[Undo.FAIR, Undo.NONE],
        competition__course__rules=rules,
    )
    entries = Entry.objects.with_card().filter(event__in=events)
    in_order = entries.order_by("event__competition__closes", "event", "card")
    rating = "event__competition__course__rating"
    return in_order.values_list("member", "event", "status", "total", rating)


def _starting(club_id: int, rules: Rules) -> QuerySet[StartingHandicap, tuple[int, Decimal]]:
    figures = StartingHandicap.objects.filter(rules=rules, member__club=club_id)
    return figures.values_list("member", "value")


@Prepared
def _results_of(club_id: int, rules: Rules, member_id: int) -> QuerySet[Entry, _Result]:
    return _results(club_id, rules).filter(member=member_id)


@Prepared
def _starting_of(
    club_id: int, rules: Rules, member_id: int
) -> QuerySet[StartingHandicap, tuple[int, Decimal]]:
    return _starting(club_id, rules).filter(member=member_id)


def _records(
    rules: Rules, results: Iterable[_Result], starting: Iterable[tuple[int, Decimal]]
) -> defaultdict[int, Record]:
    found: defaultdict[int, Record] = defaultdict(Record)
    seen = set()
    for member, event, status, total, rating in results:
        # Of two merged members' cards in one event, the first started counts.
        if (member, event) not in seen and status == _FINISHED:
            found[member].rounds.append(Qualifying(event, total, rating, rules))
        seen.add((member, event))
    for member, value in starting:
        found[member].starting = value
    return found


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


@lru_cache(maxsize=16_384)
def _differential(total: int, rating: float, rules: Rules) -> Fraction:
    """Fractions are slow, and everyone in an event has the same rating."""
    return differential(total, Fraction(rating), rules)
