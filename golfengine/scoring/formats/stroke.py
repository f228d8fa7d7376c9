"""Stroke play: the lowest total wins."""

from golfengine.phrases import gettext_noop
from golfengine.scoring.par import HOLE_PAR, HOLES
from golfengine.scoring.ranking import COUNTBACK, Key, countback_key
from golfengine.scoring.sides import Card, Column, Format

TO_PAR = Column("to_par", gettext_noop("To par"), "par")
TOTAL = Column("total", gettext_noop("Total"))
NET_TO_PAR = Column("net_to_par", gettext_noop("Net to par"), "par")
NET = Column("net", gettext_noop("Net"))


class StrokePlay(Format):
    code = "stroke"
    title = gettext_noop("Stroke play")
    summary = gettext_noop("The lowest total wins.")
    phrase = ("%(second)s (%(lead)s)", "%(second)s (%(lead)s)")
    team_columns = (TOTAL,)

    def against_par(self, card: Card) -> list[int]:
        return [score - HOLE_PAR for score in card.net_scores]

    def round_figure(self, card: Card) -> int:
        return sum(card.net_scores)

    def columns(self, net: bool) -> tuple[Column, Column]:
        return (NET_TO_PAR, NET) if net else (TO_PAR, TOTAL)

    def round_key(self, card: Card) -> Key:
        # In ninths of a stroke, so that each stretch takes off its exact share of the handicap.
        stretches = zip(countback_key(card.scores), (HOLES, *COUNTBACK.values()), strict=True)
        return tuple(gross * HOLES - card.handicap * holes for gross, holes in stretches)


FORMAT = StrokePlay()
