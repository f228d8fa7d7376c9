"""Skins: the one lowest score on a hole wins it, and a tie carries it to the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

from golfengine.phrases import gettext_noop, ngettext_noop
from golfengine.scoring.par import HOLES
from golfengine.scoring.ranking import Place, rank
from golfengine.scoring.sides import Card, Column, Side

COLUMN = Column("skins", gettext_noop("Skins"))
PHRASE = ngettext_noop("%(lead)s skin", "%(lead)s skins")


@dataclass(frozen=True, slots=True)
class Hole(Generic[Side]):
    """`skins` were at stake, and carry on if there is no `winner`."""

    lowest: int | None
    skins: int
    winner: Side | None


@dataclass(frozen=True, slots=True)
class Skins(Generic[Side]):
    holes: list[Hole[Side]]

    def won_by(self, side: Side) -> int:
        return sum(hole.skins for hole in self.holes if hole.winner == side)

    @property
    def places(self) -> list[Place[Side]]:
        """Those who won any, most first."""
        winners = dict.fromkeys(hole.winner for hole in self.holes if hole.winner is not None)
        return rank(winners, lambda side: (-self.won_by(side),), steps=())

    @property
    def unclaimed(self) -> int:
        return self.holes[-1].skins if self.holes[-1].winner is None else 0


def play(cards: Mapping[Side, Card]) -> Skins[Side]:
    """From finished cards."""
    scores = {side: card.net_scores for side, card in cards.items()}
    holes: list[Hole[Side]] = []
    carried = 0
    for index in range(HOLES):
        lowest = min((each[index] for each in scores.values()), default=None)
        level = [side for side, each in scores.items() if each[index] == lowest]
        holes.append(Hole(lowest, carried + 1, level[0] if len(level) == 1 else None))
        carried = 0 if len(level) == 1 else carried + 1
    return Skins(holes)
