"""A closed event's cards as its organisers see them: skill, luck, and luck that is too good."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from analysis.queue import Asker, Need
from clubs import access
from clubs.guards import for_organisers
from clubs.models import Event, Member
from coaching import summaries
from coaching.models import Summary
from common.errors import Forbidden
from common.languages.alphabet import alphabetical
from courses.models import Scorecard, Status
from golfengine import Rules
from golfengine.solver.expected.evidence import (
    KINDNESS,
    ROUNDS,
    Evidence,
    Luck,
    beyond_the_field,
    too_lucky,
)

# How far back a member's usual figures and recent luck go. Only this club's events count.
EVENTS_BACK = 12
# Beyond this the resampling has too few cases to count.
LONGEST_ODDS = 100_000


class Weighed(NamedTuple):
    """All that comparing rounds needs of a summary."""

    lost: float
    luck: float
    variance: float
    hole_scores: str


@dataclass(frozen=True)
class Line:
    card: Scorecard
    summary: Summary | None
    earlier: list[Weighed]
    evidence: Evidence | None

    @property
    def usual_lost(self) -> float:
        return fmean(summary.lost for summary in self.earlier)

    @property
    def usual_luck(self) -> float:
        return fmean(summary.luck for summary in self.earlier)

    @property
    def odds(self) -> int:
        """One in this many, to one figure."""
        chance = self.evidence.chance if self.evidence else 1
        return int(float(f"{1 / max(chance, 1 / LONGEST_ODDS):.0e}"))

    @property
    def beyond_odds(self) -> bool:
        return self.evidence is not None and self.evidence.chance < 1 / LONGEST_ODDS


@dataclass(frozen=True)
class Report:
    lines: list[Line]
    waiting: bool

    @property
    def noted(self) -> list[Line]:
        return [line for line in self.lines if line.evidence]

    def line_of(self, card: Scorecard) -> Line | None:
        return next((line for line in self.lines if line.card.pk == card.pk), None)


@for_organisers(access.at_event)
def event_cards(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    if not event.competition.closed:
        raise Forbidden("sealed", _("The cards and their reviews open when this event closes."))
    context = {"event": event, "report": report(event, Asker(me.player_id))}
    return render(request, "coaching/event_cards.html", context)


def report(event: Event, asker: Asker) -> Report:
    """Whatever has not been analysed is sent to be, this event's cards first."""
    recent = _Recent(event)
    # A whole field is a long job, which must not hold up a player waiting for one round.
    summaries.catch_up(recent.finished, asker._replace(need=Need.SOON))
    kept = Summary.objects.current().filter(card__competition=event.competition_id)
    own = kept.filter(card__status=Status.FINISHED).defer("lost_to").in_bulk()
    here = event.entries.exclude(card__hole_scores="").select_related("card").defer("card__log")
    lines = [
        Line(card, own.get(card.pk), recent.earlier(it.member_id), recent.evidence(it.member_id))
        for it in here.as_started()
        if (card := it.card)
    ]
    lines.sort(key=lambda line: alphabetical(line.card.name_key))
    return Report(lines, waiting=bool(recent.unready))


def count_noted(event: Event) -> int:
    recent = _Recent(event)
    return sum(bool(recent.evidence(member)) for member in recent.fields[event.competition_id])


class _Recent:
    """The finished cards of an event and of those before it, the latest first."""

    def __init__(self, event: Event) -> None:
        closes = event.competition.closes
        closed = event.club.events.not_cancelled().filter(competition__closes__lte=closes)
        before = closed.exclude(pk=event.pk).order_by("-competition__closes")
        terms = "competition", "clearable", "competition__course__rules"
        own = event.competition_id, event.clearable, event.competition.course.rules
        events = [own, *before.values_list(*terms)[: EVENTS_BACK - 1]]
        self.kindness = {pk: KINDNESS[Rules(rules)] * kind for pk, kind, rules in events}
        self.latest, cards = event.competition_id, Scorecard.objects.finished()
        cards = cards.filter(competition__in=self.kindness)
        self.finished = cards.order_by("-competition__closes", "id")

    @cached_property
    def fields(self) -> dict[int, dict[int, Weighed]]:
        """By competition, and then by member."""
        found: dict[int, dict[int, Weighed]] = {competition: {} for competition in self.kindness}
        kept = Summary.objects.of_skill().filter(
            card__competition__in=found, card__status=Status.FINISHED
        )
        rows = kept.values_list("card__competition", "card__entry__member", *Weighed._fields)
        for row in rows.order_by("card"):
            found[row[0]][row[1]] = Weighed._make(row[2:])
        return found

    @cached_property
    def unready(self) -> set[int]:
        lacking = summaries.lacking(self.finished).order_by()
        return set(lacking.values_list("competition", flat=True).distinct())

    def earlier(self, member: int) -> list[Weighed]:
        return [it[member] for it in list(self.fields.values())[1:] if member in it]

    def evidence(self, member: int) -> Evidence | None:
        # A round is weighed only once its whole field is, or a shared lucky stock would be missed.
        played = (each for each, field in self.fields.items() if member in field)
        weighed = [each for each in played if each not in self.unready][:ROUNDS]
        if self.latest not in weighed:
            return None
        return too_lucky([self._luck(member, each) for each in weighed])

    @cached_property
    def _lucks(self) -> dict[int, list[float]]:
        return {each: sorted(it.luck for it in own.values()) for each, own in self.fields.items()}

    def _luck(self, member: int, competition: int) -> Luck:
        own, others = self.fields[competition][member], self._lucks[competition].copy()
        del others[bisect_left(others, own.luck)]
        # Only their median matters, and the middle two or three have the same.
        ends = max(0, len(others) // 2 - 1)
        kind = self.kindness[competition] * len(own.hole_scores.split())
        middle = [luck + kind for luck in others[ends : len(others) - ends]]
        return beyond_the_field(Luck(own.luck + kind, own.variance), middle)
