"""The gross and the net leaderboard, ranked and headed by the event's way of scoring a card."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from clubs.boards.standings import Standings
from clubs.boards.tab import Line, Ranking, among, lines_of, row_of
from clubs.events import field
from clubs.events.competitors import DISQUALIFIED, GROSS, MISSED_CUT, NET, NOT_STARTED, Competitor
from clubs.models import StoredBoard
from clubs.models.members import entrant_of
from clubs.named import Named
from common.text import shown_name
from courses import notes
from courses.board import PAGE_SIZE, Board, Row, hole_columns, score_cells, worded
from courses.models import Status
from golfengine.scoring.formats import stroke
from golfengine.scoring.par import HOLES, PAR, to_par
from golfengine.scoring.sides import Column

_ORDER = [Status.PLAYING, Status.FINISHED, MISSED_CUT, Status.NO_RETURN, Status.WITHDRAWN]
_ORDER += [DISQUALIFIED, NOT_STARTED]


class Leaderboard(Ranking):
    def __init__(self, standings: Standings, net: bool) -> None:
        self.standings, self.contest, self.net = standings, standings.contest, net
        self.field: Sequence[Competitor] = standings.field
        self.code, self.label = (NET, _("Net")) if net else (GROSS, _("Gross"))
        # Not until someone could stand on it.
        self.offered = not net or standings.current.net or any(c.has_handicap for c in self.field)

    def scoring(self) -> StoredBoard:
        return self.standings.scoring(self.net)

    def work_out(self, scoring: StoredBoard) -> list[Line]:
        finishers = {
            each.entry.pk: each.cards(scoring.net)
            for each in self.field
            if each.complete and (each.has_handicap or not scoring.net)
        }
        cancelled = self.standings.current.competition.cancelled
        figures = {c.entry.pk: self._figures(c, scoring) for c in self.field if c.scores}
        return lines_of([] if cancelled else scoring.played_as.rank(finishers), figures)

    def draw(self) -> Board:
        """With what the API and the sockets add."""
        board, event, rounds = self.table(), self.standings.current, self.standings.round_count
        waiting = [] if event.competition.closed else field.names_yet_to_play(event)
        facts: dict[str, Any] = {
            "closed": self.standings.final,
            "format": event.format,
            "scoring": self.code,
            "yet_to_play": [
                {"id": entrant_of(member, player), "name": name, "namesake": 1}
                for member, player, name in waiting[:PAGE_SIZE]
            ],
            "yet_to_play_count": len(waiting),
        } | ({"round_count": rounds, "par": PAR * rounds} if rounds else {})
        return replace(board, competition=event.competition, facts=facts)

    def table(self, places: int | None = None, members: Collection[int] = ()) -> Board:
        format_, net, rounds = self.result.played_as, self.result.net, self.standings.round_count
        lead, label = worded(format_.columns(net)), _("Round %(number)s")
        parts = [Column("rounds", label % {"number": n + 1}, index=n) for n in range(rounds or 0)]
        totals = [Column("thru", pgettext("holes finished", "Thru"))]
        totals += worded([stroke.TOTAL, stroke.TO_PAR])
        if net:
            totals += [Column("strokes", _("Handicap"), "handicap"), *worded([stroke.NET])]
        title = _("%(format)s, net") if net else _("%(format)s, gross")
        terms = "rounds " * bool(rounds) + ("gross net handicap" if net else "gross")
        return self.standings.board(
            title=title % {"format": _(format_.title)},
            rows=self._rows(places, members),
            lead=lead,
            details=parts or hole_columns(),
            columns=list(dict.fromkeys([*(parts or hole_columns()), *totals, *lead])),
            phrase=format_.phrase,
            shorthand=f"{format_.shorthand} tied {terms}",
            finishers=sum("position" in line for line in self.result.lines),
            in_play=worded(format_.in_play),
            in_play_key=format_.in_play_key and _(format_.in_play_key),
        )

    def winners(self) -> list[Named]:
        positions, person = self.positions(), self.standings.person
        return [Named(it.name, person(it)) for it in self.field if positions.get(it.entry.pk) == 1]

    def _figures(self, competitor: Competitor, scoring: StoredBoard) -> Line:
        format_, rounds = scoring.played_as, self.standings.round_count
        net = scoring.net and competitor.has_handicap
        cards = competitor.cards(net)
        figures: Line = format_.figures(cards)
        if net:
            scores = [score for card in cards for score in card.net_scores]
            figures |= {"net": sum(scores), "net_to_par": to_par(scores)}
            figures["strokes"] = sum(card.handicap for card in cards)
        if competitor.status == Status.PLAYING and format_.in_play:
            figures["pace"] = format_.forecast(cards, rounds or 1)
        if rounds:
            done = [format_.round_figure(card) for card in cards if len(card.scores) == HOLES]
            figures["rounds"] = [*done, *[None] * (rounds - len(done))]
        return figures

    def _rows(self, places: int | None, members: Collection[int]) -> list[Row]:
        result, lines = self.result, {line["side"]: line for line in self.result.lines}

        def order(each: Competitor) -> tuple[int, ...]:
            if position := lines.get(each.entry.pk, {}).get("position"):
                return -1, position
            pace = result.played_as.pace(each.cards(result.net))
            return _ORDER.index(each.status), pace, -sum(map(len, each.scores))

        wanted = (
            each
            for each in self.field
            if among(lines.get(each.entry.pk, {}), [each.entry.member_id], places, members)
        )
        return [
            self._row(each, lines.get(each.entry.pk) or self._figures(each, result))
            for each in sorted(wanted, key=order)
        ]

    def _row(self, each: Competitor, line: Line) -> Row:
        cells = score_cells([score for scores in each.scores for score in scores]) | {
            "round": each.entry.card_id if len(each.scores) == 1 else None,
            "on_the_course": each.on_the_course,
            "handicap": each.handicaps[-1] if each.has_handicap else None,
        }
        said = {"id": each.entrant, "status": each.status, "members": [each.entry.member_id]}
        if each.status == DISQUALIFIED:
            said["reason"] = each.entry.disqualified_for or _("Reason deleted")
        elif each.missed_round:
            said["note"] = _("Did not play round %(round)s") % {"round": each.missed_round}
        elif each.note:
            said["note"] = notes.words(each.note, len(each.scores[-1]))
        elif self.result.net and each.scores and not each.has_handicap:
            said["note"] = _("No handicap yet: gross only")
        return row_of(
            line, shown_name(each.name), cells, person=self.standings.person(each), **said
        )
