"""Each player's part in an event, not yet ranked: from their card, or as it was stored."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Case, QuerySet, When
from django.db.models.functions import Coalesce

from clubs.models import Entry, Event
from common.prepared import Prepared
from courses.board import lately
from courses.models import Note, Status
from golfengine.scoring.sides import Card

NOT_STARTED, DISQUALIFIED, MISSED_CUT = "NS", "DQ", "MC"
GROSS, NET = "gross", "net"


class EntryRow(NamedTuple):
    """An entry's columns. A board has hundreds, and a model takes five times as long to make."""

    pk: int
    event_id: int
    member_id: int
    counts_for_id: int
    card_id: int | None
    handicap: int | None
    team_id: int | None
    disqualified: bool
    disqualified_for: str
    made_cut: bool
    entrant: int | None
    name: str
    status: str
    note: str
    hole_scores: str
    total: int
    division: int
    position: int | None


# Not frozen, which would take three times as long to make.
@dataclass(eq=False, slots=True)
class Competitor:
    """`entry` is their latest. `scores` and `handicaps` have an item for each round started."""

    entry: EntryRow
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
    found: dict[int, list[Competitor]] = {event.pk: [] for event in events}
    everyone = from_cards(*(event for event in events if not event.result_stored))
    if stored := [event for event in events if event.result_stored]:
        rows = Entry.objects.filter(event__in=stored).as_started().values_list(*EntryRow._fields)
        rows = rows if wanted is None else rows.filter(counts_for__in=wanted)
        everyone += map(_as_stored, map(EntryRow._make, rows))
    for each in everyone:
        found[each.entry.event_id].append(each)
    return found


def from_cards(*events: Event) -> list[Competitor]:
    rows, own = _with_cards([event.pk for event in events]), len(EntryRow._fields)
    return [_from_card(EntryRow._make(row[:own]), *row[own:]) for row in rows]


@Prepared
def _with_cards(events: list[int]) -> QuerySet[Entry, Any]:
    card = (f"card__{it}" for it in ("entrant", "name", "status", "note", "hole_scores", "ranked"))
    moved = Case(When(card__status=Status.PLAYING, then=Coalesce("card__moved", "card__started")))
    entries = Entry.objects.filter(event__in=events).as_started()
    return entries.values_list(*EntryRow._fields, *card, moved)


def _as_stored(entry: EntryRow) -> Competitor:
    rounds = [list(map(int, entry.hole_scores.split()))] if entry.card_id else []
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


def _from_card(entry: EntryRow, *card: Any) -> Competitor:
    if entry.card_id is None:
        return Competitor(entry, entry.entrant or 0, entry.name, NOT_STARTED)
    entrant, name, status, note, scores, ranked, moved = card
    if entry.disqualified:
        status, note = DISQUALIFIED, ""
    elif not ranked:
        status, note = Status.WITHDRAWN.value, Note.SECOND_ATTEMPT.value
    figures = [list(map(int, scores.split()))], [entry.handicap]
    return Competitor(entry, entrant, name, status, note, *figures, bool(moved and lately(moved)))
