"""A closed event's cards as its organisers see them: skill, luck, and luck that is too good."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from analysis.queue import Asker, Need
from clubs import access
from clubs.guards import for_organisers
from clubs.models import Entry, Event, Member
from coaching import summaries
from coaching.models import Summary
from common.errors import Forbidden
from common.languages.alphabet import Alphabetical
from courses.models import Competition, Scorecard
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


@dataclass(frozen=True)
class Line:
    card: Scorecard
    summary: Summary | None
    earlier: list[Summary]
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


def report(event: Event, asker: Asker | None) -> Report:
    """With an asker, whatever has not been analysed is sent to be, this event's cards first."""
    closed = event.club.events.filter(
        competition__closes__lte=event.competition.closes, competition__cancelled=False
    ).exclude(pk=event.pk)
    before = closed.order_by("-competition__closes").values_list("competition", flat=True)
    competitions = [event.competition_id, *before[: EVENTS_BACK - 1]]
    cards = Scorecard.objects.filter(competition__in=competitions, entry__isnull=False)
    finished = cards.finished().order_by("-competition__closes", "id")
    if asker:
        # A whole field is a long job, which must not hold up a player waiting for one round.
        summaries.catch_up(finished, asker._replace(need=Need.SOON))
    unready = set(summaries.lacking(finished).values_list("competition", flat=True))
    kept = Summary.objects.current().filter(card__in=finished).defer("lost_to").in_bulk()

    fields: dict[int, dict[int, Summary]] = defaultdict(dict)
    entries = Entry.objects.filter(card__in=finished)
    for competition, member, card in entries.values_list("card__competition", "member", "card"):
        if card in kept and not kept[card].saw_stock:
            fields[competition][member] = kept[card]

    clearable = Competition.objects.filter(pk__in=competitions, event__clearable=True)
    kindness = {
        pk: KINDNESS[Rules(rules)] for pk, rules in clearable.values_list("pk", "course__rules")
    }
    # Sorted once, which makes each member's median cheap.
    lucks = {each: sorted(s.luck for s in field.values()) for each, field in fields.items()}

    def luck(member: int, competition: int) -> Luck:
        own, others = fields[competition][member], lucks[competition].copy()
        others.remove(own.luck)
        kind = kindness.get(competition, 0) * own.holes
        return beyond_the_field(Luck(own.luck + kind, own.variance), [o + kind for o in others])

    lines = []
    here = event.entries.filter(card__isnull=False).exclude(card__hole_scores="")
    for entry in (
        here.select_related("card").defer("card__log").order_by(Alphabetical("card__name_key"))
    ):
        assert entry.card
        member = entry.member_id
        played = [each for each in competitions if member in fields[each]]
        # A round is weighed only once its whole field is, or a shared lucky stock would be missed.
        weighed = [each for each in played if each not in unready][:ROUNDS]
        counts = event.competition_id in weighed
        evidence = too_lucky([luck(member, each) for each in weighed]) if counts else None
        earlier = [fields[each][member] for each in played if each != event.competition_id]
        lines.append(Line(entry.card, kept.get(entry.card.pk), earlier, evidence))
    return Report(lines, waiting=bool(unready))
