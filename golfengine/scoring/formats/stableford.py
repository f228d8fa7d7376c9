"""Stableford: points for each hole, and the most points win."""

from collections.abc import Sequence

from golfengine.phrases import gettext_noop, ngettext_noop
from golfengine.scoring.formats.stroke import TOTAL
from golfengine.scoring.par import HOLE_PAR, HOLES, points
from golfengine.scoring.sides import Card, Column, Format

POINTS = Column("points", gettext_noop("Points"))


class Stableford(Format):
    code = "stableford"
    title = gettext_noop("Stableford")
    summary = gettext_noop("Points for each hole, so one disaster costs little.")
    phrase = ngettext_noop("%(lead)s point", "%(lead)s points")
    team_columns = POINTS, TOTAL
    shorthand = "stableford"
    # Points grow with every hole, so only their pace shows who is ahead.
    in_play = Column("pace", gettext_noop("Pace")), POINTS
    in_play_key = gettext_noop("Pace: the points so far, and 2 for each hole still to play.")

    def against_par(self, card: Card) -> list[int]:
        return [points(HOLE_PAR) - points(score) for score in card.net_scores]

    def round_figure(self, card: Card) -> int:
        return sum(map(points, card.net_scores))

    def columns(self, net: bool) -> tuple[Column, Column]:
        return POINTS, TOTAL

    def figures(self, cards: Sequence[Card]) -> dict[str, int]:
        return {"points": sum(map(self.round_figure, cards))}

    def forecast(self, cards: Sequence[Card], rounds: int) -> int:
        return rounds * HOLES * points(HOLE_PAR) - self.pace(cards)


FORMAT = Stableford()
