"""Each player's cards in an event or a championship, read from the database but not yet ranked."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from django.db.models import F, QuerySet

from clubs.models import Championship, Entry, Event
from courses.cards import SECOND_ATTEMPT
from courses.models import Status
from golfengine.scoring.formats import Card, Format, make_the_cut

NOT_STARTED, DISQUALIFIED, MISSED_CUT = "NS", "DQ", "MC"


@dataclass(frozen=True, eq=False)
class Line:
    member: int
    counts_for: int
    entrant: int
    name: str
    status: str
    note: str = ""
    # A round each, up to the last that the player started.
    scores: list[list[int]] = field(default_factory=list)
    handicaps: list[int | None] = field(default_factory=list)
    card_id: int | None = None

    @property
    def complete(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def has_handicap(self) -> bool:
        return bool(self.handicaps) and None not in self.handicaps

    def cards(self, net: bool) -> list[Card]:
        pairs = zip(self.scores, self.handicaps, strict=True)
        return [Card(scores, (handicap or 0) if net else 0) for scores, handicap in pairs]


def rounds_of(championship: Championship) -> list[Event]:
    rounds = championship.events.filter(competition__cancelled=False)
    return list(rounds.select_related("competition").order_by("round_number"))


def is_net(events: Sequence[Event], scoring: str | None) -> bool:
    """A net event in which nobody has a handicap yet is decided gross."""
    if scoring:
        return scoring == "net"
    return events[0].net and events[0].entries.filter(handicap__isnull=False).exists()


def for_event(event: Event) -> list[Line]:
    return [_line(entry) for entry in _entries(event)]


def first_attempts(lines: Iterable[Line]) -> dict[int, Line]:
    """One line a person. Of two merged members' cards in one event, the first started counts."""
    firsts: dict[int, Line] = {}
    for line in sorted(lines, key=lambda line: line.card_id or math.inf):
        firsts.setdefault(line.counts_for, line)
    return firsts


def for_rounds(championship: Championship, rounds: Sequence[Event], net: bool) -> list[Line]:
    """One line a member over `rounds`. `net` says how the cut is judged."""
    lines: list[Line] = []
    cut_follows = _cut_round(championship)
    for index, event in enumerate(rounds):
        played = first_attempts(for_event(event))
        if index:
            lines = [_extend(line, played.get(line.counts_for), event) for line in lines]
        else:
            lines = list(played.values())
        if event.competition.closed and event == cut_follows:
            lines = _cut(lines, championship, event, net)
    return lines


def _entries(event: Event) -> QuerySet[Entry]:
    entries = event.entries.select_related("card").defer("card__log")
    return entries.order_by(F("card").asc(nulls_last=True), "id")


def _line(entry: Entry) -> Line:
    card = entry.card
    if card is None:
        return Line(
            entry.member_id, entry.counts_for_id, entry.entrant or 0, entry.name, NOT_STARTED
        )
    status, note = card.status, card.note
    if entry.disqualified_for:
        status, note = DISQUALIFIED, entry.disqualified_for
    elif not card.ranked:
        status, note = Status.WITHDRAWN.value, SECOND_ATTEMPT
    return Line(
        entry.member_id,
        entry.counts_for_id,
        card.entrant,
        card.name,
        status,
        note,
        [card.scores],
        [entry.handicap],
        card.pk,
    )


def _extend(line: Line, latest: Line | None, event: Event) -> Line:
    if not line.complete:
        return line
    if latest is None or latest.status == NOT_STARTED:
        if not event.competition.closed:
            return replace(line, status=Status.PLAYING.value)
        note = f"Did not play round {event.round_number}"
        return replace(line, status=Status.NO_RETURN.value, note=note)
    return replace(
        latest,
        scores=line.scores + latest.scores,
        handicaps=line.handicaps + latest.handicaps,
        card_id=None,
    )


def _cut_round(championship: Championship) -> Event | None:
    """If the round named is cancelled, the cut follows the one before."""
    before = [
        e for e in rounds_of(championship) if (e.round_number or 0) <= (championship.cut_after or 0)
    ]
    return before[-1] if before else None


def _cut(lines: list[Line], championship: Championship, event: Event, net: bool) -> list[Line]:
    def best(net: bool) -> set[Line]:
        pool = (line for line in lines if line.complete and (line.has_handicap or not net))
        cards = {line: line.cards(net) for line in pool}
        return make_the_cut(cards, Format(event.format), championship.cut_size or 0)

    through = best(net)
    if net:
        # Someone who plays gross only goes through by making the gross cut.
        through |= {line for line in best(False) if not line.has_handicap}
    # A later reinstatement must not put out someone who has already played on.
    later = Entry.objects.filter(event__championship=championship, card__isnull=False)
    played_on = set(
        later.filter(event__round_number__gt=event.round_number).values_list(
            "counts_for", flat=True
        )
    )
    return [
        replace(line, status=MISSED_CUT)
        if line.complete and line not in through and line.counts_for not in played_on
        else line
        for line in lines
    ]
