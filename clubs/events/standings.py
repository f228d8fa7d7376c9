"""The leaderboard of an event or a championship, in its format."""

from dataclasses import dataclass

from clubs.events import field, lines
from clubs.events.lines import DISQUALIFIED, MISSED_CUT, NOT_STARTED, Line
from clubs.models import Championship, Event, Member
from common.errors import Refusal
from courses.models import Status
from courses.rows import PAGE_SIZE, Board, BoardRow, blank_entry, empty_board
from golfengine.scoring import formats
from golfengine.scoring.formats import Format
from golfengine.scoring.par import HOLES, PAR, to_par
from golfengine.scoring.ranking import Place

Contest = Event | Championship

_ORDER = [
    Status.PLAYING,
    Status.FINISHED,
    MISSED_CUT,
    Status.NO_RETURN,
    Status.WITHDRAWN,
    DISQUALIFIED,
    NOT_STARTED,
]


@dataclass(frozen=True)
class Standings:
    """`current` is the event itself, or the championship's latest round to have opened."""

    contest: Contest
    current: Event
    round_count: int | None
    net: bool
    places: list[Place[Line]]
    others: list[Line]

    @property
    def format(self) -> Format:
        return Format(self.current.format)

    @property
    def final(self) -> bool:
        if isinstance(self.contest, Event):
            return self.current.competition.closed
        return all(event.competition.closed for event in lines.rounds_of(self.contest))

    @property
    def winners(self) -> list[Line]:
        return [place.entry for place in self.places if place.position == 1]

    def entries(self) -> list[tuple[Line, BoardRow]]:
        """Everyone, in the order of the board."""
        placed = [(place.entry, self._entry(place.entry, place)) for place in self.places]
        return placed + [(line, self._entry(line, None)) for line in self.others]

    def board(self, page: int | None = 1, viewer: Member | None = None) -> Board:
        """With no `page`, the whole field at once."""
        everyone = self.entries()
        shown = [entry for _, entry in everyone]
        board = empty_board(self.current.competition, page or 1, len(self.places), len(self.others))
        if page:
            shown = shown[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        else:
            board["pages"] = 1
        board["rows"] = [entry for entry in shown if "position" in entry]
        board["others"] = [entry for entry in shown if "position" not in entry]
        board["format"] = self.format.value
        board["scoring"] = "net" if self.net else "gross"
        board["closed"] = self.final
        waiting = [] if self.current.competition.closed else field.yet_to_play(self.current)
        board["yet_to_play"] = [
            {"id": member.entrant, "name": member.name, "namesake": 1}
            for member in waiting[:PAGE_SIZE]
        ]
        board["yet_to_play_count"] = len(waiting)
        if self.round_count:
            board["round_count"], board["par"] = self.round_count, PAR * self.round_count
        if viewer:
            board["me"] = next((e for line, e in everyone if line.member == viewer.pk), None)
        return board

    def _entry(self, line: Line, place: Place[Line] | None) -> BoardRow:
        holes = [score for scores in line.scores for score in scores]
        entry = blank_entry(line.entrant, line.name, line.status, holes)
        entry["round"] = line.card_id
        entry["handicap"] = line.handicaps[-1] if line.has_handicap else None
        cards = line.cards(self.net and line.has_handicap)
        if self.net and line.has_handicap:
            net_scores = [score for card in cards for score in card.net_scores]
            entry["net"], entry["net_to_par"] = sum(net_scores), to_par(net_scores)
        if self.format is Format.STABLEFORD:
            entry["points"] = sum(sum(card.points) for card in cards)
        if self.round_count:
            stableford = self.format is Format.STABLEFORD
            done = (card for card in cards if len(card.scores) == HOLES)
            figures = [sum(card.points if stableford else card.net_scores) for card in done]
            entry["rounds"] = [*figures, *[None] * (self.round_count - len(figures))]
        gross_only = self.net and line.scores and not line.has_handicap
        if note := line.note or ("No handicap yet: gross only" if gross_only else ""):
            entry["note"] = note
        if place:
            entry["position"], entry["tied"] = place.position, place.tied
            entry["countback"] = place.countback
        return entry


def standings(contest: Contest, scoring: str | None = None) -> Standings:
    """`scoring` picks the gross or the net board; without it, the one that decides the result."""
    if scoring not in (None, "gross", "net"):
        raise Refusal("bad_scoring", "Scoring is “gross” or “net”.")
    if isinstance(contest, Event):
        rounds, round_count, field_ = [contest], None, lines.for_event(contest)
    else:
        every = lines.rounds_of(contest) or list(contest.events.order_by("round_number")[:1])
        rounds = [event for event in every if not event.competition.upcoming] or every[:1]
        round_count = len(every)
        field_ = lines.for_rounds(contest, rounds, lines.is_net(rounds, None))
    current, net = rounds[-1], lines.is_net(rounds, scoring)
    format_ = Format(current.format)
    placed = {
        line: line.cards(net)
        for line in field_
        if line.complete and (line.has_handicap or not net) and not current.competition.cancelled
    }

    def order(line: Line) -> tuple[int, int, int]:
        holes = sum(map(len, line.scores))
        return _ORDER.index(line.status), formats.pace(line.cards(net), format_), -holes

    others = sorted((line for line in field_ if line not in placed), key=order)
    return Standings(contest, current, round_count, net, formats.standings(placed, format_), others)
