"""Club handicaps, worked out afresh from the cards each time."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from django.db.models import Exists, OuterRef
from django.utils import timezone

from clubs.locking import changing
from clubs.models import Club, Entry, Event, Member, StartingHandicap, record
from courses.models import Status
from golfengine import Rules, Undo
from golfengine.scoring.handicaps import (
    Handicap,
    differential,
    handicap_text,
    playing_handicap,
    work_out,
)


@dataclass(frozen=True)
class Qualifying:
    event: Event
    total: int
    differential: Fraction


@dataclass
class Record:
    """One member's qualifying rounds under one rule set, oldest first."""

    rounds: list[Qualifying] = field(default_factory=list)
    starting: Decimal | None = None

    @property
    def worked_out(self) -> Handicap | None:
        return work_out([round_.differential for round_ in self.rounds])

    @property
    def value(self) -> Decimal | None:
        handicap = self.worked_out
        return handicap.value if handicap else self.starting

    @property
    def playing(self) -> int | None:
        return None if (value := self.value) is None else playing_handicap(value)

    @property
    def text(self) -> str:
        return "" if (value := self.value) is None else handicap_text(value)

    @property
    def playing_text(self) -> str:
        return "" if (playing := self.playing) is None else handicap_text(playing)


def records(club: Club, rules: Rules, member: Member | None = None) -> defaultdict[int, Record]:
    """By member id, for the whole club or for one member."""
    whose = {"member": member} if member else {"member__club": club}
    # Of two merged members' cards in one event, the first started counts.
    earlier = Entry.objects.filter(
        event=OuterRef("event"), member=OuterRef("member"), card__lt=OuterRef("card")
    )
    qualifying = Entry.objects.filter(
        ~Exists(earlier),
        event__competition__closes__lte=timezone.now(),
        event__competition__sealed=True,
        event__competition__cancelled=False,
        event__competition__undo__in=[Undo.FAIR, Undo.NONE],
        event__competition__course__rules=rules,
        card__status=Status.FINISHED,
        disqualified_for="",
        **whose,
    )
    entries = qualifying.select_related("event__competition__course", "card").defer("card__log")
    found: defaultdict[int, Record] = defaultdict(Record)
    for entry in entries.order_by("event__competition__closes", "event", "card"):
        if entry.card:
            rating = Fraction(entry.event.competition.course.rating)
            total = entry.card.total
            found[entry.member_id].rounds.append(
                Qualifying(entry.event, total, differential(total, rating, rules))
            )
    for figure in StartingHandicap.objects.filter(rules=rules, **whose):
        found[figure.member_id].starting = figure.value
    return found


def record_of(member: Member, rules: Rules) -> Record:
    return records(member.club, rules, member)[member.pk]


def set_starting(organiser: Member, member: Member, rules: Rules, value: Decimal | None) -> None:
    with changing(organiser.club):
        member.starting_handicaps.filter(rules=rules).delete()
        if value is None:
            record(organiser, "cleared the starting handicap of", member, detail=f"{rules} rules")
            return
        member.starting_handicaps.create(rules=rules, value=value)
        detail = f"{handicap_text(value)} under {rules} rules"
        record(organiser, "set the starting handicap of", member, detail=detail)
