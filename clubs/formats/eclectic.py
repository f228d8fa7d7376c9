"""Eclectic: each member's best score on each hole number over a season."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from clubs.boards.tab import Line, Ranking, lines_of, row_of
from clubs.events.competitors import NET
from clubs.models import StoredBoard
from clubs.seasons.weeks import Weeks
from common.text import shown_name
from courses.board import Board, hole_columns, score_cells, worded
from courses.models import Status
from golfengine.scoring.formats import stroke
from golfengine.scoring.ranking import countback_key, rank
from golfengine.scoring.sides import Card

_FINISHED = Status.FINISHED.value


def play(cards: Mapping[int, Sequence[Card]]) -> list[Line]:
    best = {
        side: list(map(min, zip(*(card.net_scores for card in played), strict=True)))
        for side, played in cards.items()
    }
    places = rank(best, lambda side: countback_key(best[side]))
    return lines_of(places, {side: score_cells(scores) for side, scores in best.items()})


class Eclectic(Ranking):
    code, seldom = "eclectic", True

    def __init__(self, weeks: Weeks) -> None:
        self.weeks, self.contest, self.label = weeks, weeks.season, _("Eclectic")

    def work_out(self, scoring: StoredBoard) -> list[Line]:
        net = {week.pk for week in self.weeks.counted if week.scoring == NET}
        cards = defaultdict(list)
        for week, firsts in self.weeks.first_cards("status", "hole_scores", "handicap").items():
            for member, (status, scores, handicap) in firsts.items():
                if status == _FINISHED:
                    given = (handicap or 0) * (week in net)
                    cards[member].append(Card(list(map(int, scores.split())), given))
        return play(cards)

    def draw(self) -> Board:
        lead, names = worded(stroke.FORMAT.columns(net=False)), self.weeks.names
        people = self.weeks.season.club.people
        return self.weeks.board(
            title=self.label,
            rows=[
                row_of(
                    line,
                    shown_name(names[member]),
                    id=member,
                    members=[member],
                    person=people[member],
                )
                for line in self.result.lines
                for member in [line["side"]]
            ],
            lead=lead,
            details=hole_columns(),
            columns=[*hole_columns(), *lead],
            phrase=stroke.FORMAT.phrase,
            footnote=_("Each member’s best score on each hole, net where the event was."),
            shorthand="to_par tied net",
        )
