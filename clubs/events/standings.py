"""A field in order, and the leaderboard made from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from django.utils.translation import gettext as _

from clubs.events import competitors, field
from clubs.events.competitors import DISQUALIFIED, MISSED_CUT, NOT_STARTED, Competitor
from clubs.models import Championship, Entry, Event, Member, Placing
from common.errors import Refusal
from common.text import shown_name
from courses import notes
from courses.models import Status
from courses.rows import PAGE_SIZE, Board, BoardRow, blank_entry, board_columns, empty_board
from golfengine.scoring.par import HOLES, PAR, to_par
from golfengine.scoring.ranking import Place
from golfengine.scoring.sides import Card

GROSS, NET = "gross", "net"

# Of those still playing, for a big screen whose first page is full of finishers.
_LEADERS = 20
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

    contest: Event | Championship
    current: Event
    net: bool
    final: bool
    field: Sequence[Competitor]
    places: list[Place[Competitor]]
    round_count: int | None = None

    @property
    def winners(self) -> list[str]:
        return [shown_name(place.entry.name) for place in self.places if place.position == 1]

    @cached_property
    def rows(self) -> list[tuple[Competitor, BoardRow]]:
        """Everyone, in the order of the board."""
        placed = {place.entry: self._row(place.entry, place) for place in self.places}
        others = sorted((each for each in self.field if each not in placed), key=self._order)
        return [*placed.items(), *((each, self._row(each, None)) for each in others)]

    def side_game_cards(self) -> dict[Competitor, Card]:
        """An event's finished cards. In a net event, someone with no handicap plays off scratch."""
        if self.current.competition.cancelled:
            return {}
        return {each: each.cards(self.net)[0] for each in self.field if each.complete}

    def row_of(self, card_id: int) -> BoardRow | None:
        return next((row for _each, row in self.rows if row["round"] == card_id), None)

    def board(self, page: int | None = 1, viewer: Member | None = None) -> Board:
        """With no `page`, the whole field at once."""
        shown, competition = [row for _each, row in self.rows], self.current.competition
        board = empty_board(competition, page or 1, len(self.places), len(shown) - len(self.places))
        if page:
            shown = shown[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        else:
            board["pages"] = 1
        board["rows"] = [row for row in shown if "position" in row]
        board["others"] = [row for row in shown if "position" not in row]
        if board["pages"] > 1:
            playing = [row for _each, row in self.rows if row["status"] == Status.PLAYING]
            board["leading"] = playing[:_LEADERS]
        board["name"], board["closed"] = self.contest.name, self.final
        board["format"], board["scoring"] = self.current.format, NET if self.net else GROSS
        board["columns"] = board_columns(self.current.played_as, self.net)
        names = field.yet_to_play(self.current).values_list("pk", "player", "name")
        waiting = [] if competition.closed else list(names)
        board["yet_to_play"] = [
            {"id": player or -member, "name": name, "namesake": 1}
            for member, player, name in waiting[:PAGE_SIZE]
        ]
        board["yet_to_play_count"] = len(waiting)
        if self.round_count:
            board["round_count"], board["par"] = self.round_count, PAR * self.round_count
        if viewer:
            mine = [row for each, row in self.rows if each.entry.member_id == viewer.pk]
            board["me"] = mine[0] if mine else None
        return board

    def _order(self, competitor: Competitor) -> tuple[int, int, int]:
        pace = self.current.played_as.pace(competitor.cards(self.net))
        return _ORDER.index(competitor.status), pace, -sum(map(len, competitor.scores))

    def _row(self, competitor: Competitor, place: Place[Competitor] | None) -> BoardRow:
        format_, net = self.current.played_as, self.net and competitor.has_handicap
        holes = [score for scores in competitor.scores for score in scores]
        row = blank_entry(competitor.entrant, shown_name(competitor.name), competitor.status, holes)
        row["round"] = competitor.entry.card_id if len(competitor.scores) == 1 else None
        row["on_the_course"] = competitor.on_the_course
        row["handicap"] = competitor.handicaps[-1] if competitor.has_handicap else None
        cards = competitor.cards(net)
        if net:
            net_scores = [score for card in cards for score in card.net_scores]
            row["net"], row["net_to_par"] = sum(net_scores), to_par(net_scores)
            row["strokes"] = sum(card.handicap for card in cards)
        cast(dict[str, Any], row).update(format_.figures(cards))
        if competitor.status == Status.PLAYING:
            forecast = format_.forecast(cards, self.round_count or 1)
            if forecast is not None:
                row["pace"] = forecast
        if self.round_count:
            figures = [format_.round_figure(card) for card in cards if len(card.scores) == HOLES]
            row["rounds"] = [*figures, *[None] * (self.round_count - len(figures))]
        if note := _note(competitor, gross_only=self.net and not net):
            row["note"] = note
        if place:
            row["position"], row["tied"] = place.position, place.tied
            row["countback"] = place.countback
        return row


def standings(event: Event, scoring: str | None = None) -> Standings:
    """`scoring` picks the gross or the net board; without it, the one that decides the result."""
    everyone = competitors.of_event(event)
    if event.result_stored and read_scoring(scoring) in (None, event.scoring):
        places = stored_places([(each, each.entry) for each in everyone])
        return Standings(event, event, event.scoring == NET, True, everyone, places)
    net = scoring == NET if read_scoring(scoring) else competitors.decided_net(event, everyone)
    places = rank(event, everyone, net)
    return Standings(event, event, net, event.competition.closed, everyone, places)


def rank(event: Event, everyone: Sequence[Competitor], net: bool) -> list[Place[Competitor]]:
    if event.competition.cancelled:
        return []
    finishers = (each for each in everyone if each.complete and (each.has_handicap or not net))
    return event.played_as.rank({each: each.cards(net) for each in finishers})


def stored_places(stored: Sequence[tuple[Competitor, Entry | Placing]]) -> list[Place[Competitor]]:
    places = (
        Place(each, kept.position, kept.tied, kept.countback or None)
        for each, kept in stored
        if kept.position
    )
    return sorted(places, key=lambda place: place.position)


def read_scoring(scoring: str | None) -> str | None:
    if scoring not in (None, GROSS, NET):
        raise Refusal("bad_scoring", _("Scoring is “gross” or “net”."))
    return scoring


def _note(competitor: Competitor, gross_only: bool) -> str:
    if competitor.status == DISQUALIFIED:
        return competitor.entry.disqualified_for or _("Reason deleted")
    if competitor.missed_round:
        return _("Did not play round %(round)s") % {"round": competitor.missed_round}
    if competitor.note:
        return notes.words(competitor.note, len(competitor.scores[-1]))
    return _("No handicap yet: gross only") if gross_only and competitor.scores else ""
