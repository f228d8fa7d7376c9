"""Skins: the one lowest score on a hole wins it, and a tie carries it to the next."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.boards.standings import Standings
from clubs.boards.tab import Line, Ranking, lines_of, row_of
from clubs.models import StoredBoard
from common.text import shown_name
from courses.board import Board, hole_columns
from golfengine.phrases import ngettext_noop
from golfengine.scoring.par import HOLES
from golfengine.scoring.ranking import rank
from golfengine.scoring.sides import Card, Column


def play(cards: Mapping[int, Card]) -> list[Line]:
    """The winners, and last a line of each hole's `lowest` score and the skins at `stake`."""
    scores = {side: card.net_scores for side, card in cards.items()}
    won: dict[int, Line] = {}
    lowest, stakes, stake = [], [], 1
    for hole in range(HOLES):
        lowest.append(min((each[hole] for each in scores.values()), default=None))
        stakes.append(stake)
        level = [side for side, each in scores.items() if each[hole] == lowest[-1]]
        if len(level) == 1:
            winner = won.setdefault(level[0], {"skins": 0, "won": [None] * HOLES})
            winner["skins"], winner["won"][hole] = winner["skins"] + stake, stake
        stake = 1 if len(level) == 1 else stake + 1
    places = rank(won, lambda side: (-won[side]["skins"],), steps=())
    return [*lines_of(places, won), {"lowest": lowest, "stake": stakes, "unclaimed": stake - 1}]


class Skins(Ranking):
    code = "skins"

    def __init__(self, standings: Standings) -> None:
        self.standings, self.contest, self.label = standings, standings.contest, _("Skins")

    def scoring(self) -> StoredBoard:
        return self.standings.scoring()

    def work_out(self, scoring: StoredBoard) -> list[Line]:
        cards = self.standings.finished_cards(scoring.net)
        return play({each.entry.pk: card for each, card in cards.items()})

    def draw(self) -> Board:
        (*lines, holes), net = self.result.lines, self.result.net
        field = {each.entry.pk: each for each in self.standings.field}
        left = 0 if None in holes["lowest"] else holes["unclaimed"]
        unclaimed = ngettext("%(count)s skin is unclaimed.", "%(count)s skins are unclaimed.", left)
        return self.standings.board(
            title=_("Skins, net") if net else _("Skins, gross"),
            rows=[
                row_of(
                    line,
                    shown_name(it.name),
                    id=it.entrant,
                    members=[it.entry.member_id],
                    person=self.standings.person(it),
                )
                for line in lines
                for it in [field[line["side"]]]
            ],
            lead=[Column("skins", _("Skins"))],
            details=hole_columns("won"),
            phrase=ngettext_noop("%(lead)s skin", "%(lead)s skins"),
            shorthand="skins tied net" if net else "skins tied gross",
            footnote=unclaimed % {"count": left} if left else "",
            facts=holes,
        )
