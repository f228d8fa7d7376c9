"""Each player's part in an event, not yet ranked: from their card, or as it was stored."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from django.db.models import QuerySet

from clubs.models import Entry, Event
from common.prepared import Prepared
from courses.board import on_the_course
from courses.models import Note, Status
from golfengine.scoring.sides import Card

NOT_STARTED, DISQUALIFIED, MISSED_CUT = "NS", "DQ", "MC"
GROSS, NET = "gross", "net"


@dataclass(frozen=True, eq=False)
class Competitor:
    """`entry` is their latest. `scores` and `handicaps` have an item for each round started."""

    entry: Entry
    entrant: int
    name: str
    status: str
    note: str = ""
    scores: list[list[int]] = field(default_factory=list)
    handicaps: list[int | None] = field(default_factory=list)
    on_the_course: bool = False
    # In a championship, the round that they let close without starting.
    missed_round: int | None = None

    @property
    def complete(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def has_handicap(self) -> bool:
        return bool(self.handicaps) and None not in self.handicaps

    def cards(self, net: bool) -> list[Card]:
        pairs = zip(self.scores, self.handicaps, strict=True)
        return [Card(scores, (handicap or 0) if net else 0) for scores, handicap in pairs]


def of_event(event: Event) -> list[Competitor]:
    """In the order that they started."""
    return of_events([event])[event.pk]


def of_events(
    events: Collection[Event], wanted: Collection[int] | None = None
) -> dict[int, list[Competitor]]:
    """By event. Members who are not `wanted` may be left out."""
    by_id = {event.pk: event for event in events}
    found: dict[int, list[Competitor]] = {event: [] for event in by_id}
    entries = _with_cards([event.pk for event in events if not event.result_stored])
    if stored := [event for event in events if event.result_stored]:
        rows = Entry.objects.filter(event__in=stored).as_started()
        entries += rows if wanted is None else rows.filter(counts_for__in=wanted)
    for entry in entries:
        entry.event = event = by_id[entry.event_id]
        found[event.pk].append(as_stored(entry) if event.result_stored else _from_card(entry))
    return found


def from_cards(event: Event) -> list[Competitor]:
    entries = _with_cards([event.pk])
    for entry in entries:
        entry.event = event
    return [_from_card(entry) for entry in entries]


@Prepared
def _with_cards(events: list[int]) -> QuerySet[Entry]:
    entries = Entry.objects.filter(event__in=events).as_started()
    return entries.select_related("card").defer("card__log")


def as_stored(entry: Entry) -> Competitor:
    rounds = [[int(score) for score in entry.hole_scores.split()]] if entry.card_id else []
    handicaps = [entry.handicap] * len(rounds)
    return Competitor(
        entry, entry.entrant or 0, entry.name, entry.status, entry.note, rounds, handicaps
    )


def first_attempts(competitors: Iterable[Competitor]) -> dict[int, Competitor]:
    """One each, by member. Of two merged members' cards in one event, the first started counts."""
    firsts: dict[int, Competitor] = {}
    for competitor in competitors:
        firsts.setdefault(competitor.entry.counts_for_id, competitor)
    return firsts


def decided_net(event: Event, competitors: Iterable[Competitor]) -> bool:
    """A net event is decided gross unless someone with a handicap finished, or still may."""
    in_it = (Status.FINISHED, Status.PLAYING)
    return event.net and any(each.has_handicap and each.status in in_it for each in competitors)


def _from_card(entry: Entry) -> Competitor:
    card = entry.card
    if card is None:
        return Competitor(entry, entry.entrant or 0, entry.name, NOT_STARTED)
    status, note = card.status, card.note
    if entry.disqualified:
        status, note = DISQUALIFIED, ""
    elif not card.ranked:
        status, note = Status.WITHDRAWN.value, Note.SECOND_ATTEMPT.value
    figures = [card.scores], [entry.handicap]
    return Competitor(entry, card.entrant, card.name, status, note, *figures, on_the_course(card))
