"""The made-up players, and how they play."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from itertools import cycle

from courses import stored_scores
from courses.models import Scorecard
from golfengine import Position, Rules
from golfengine.game.cards import ACE, KING, rank
from golfengine.game.position import DRAW
from golfengine.game.round import FINISH
from golfengine.scoring.par import HOLES
from players.accounts import new_guest
from players.models import Player

_FIRST = ["Ada", "Bram", "Chidi", "Dagny", "Émile", "Farah", "Gus", "Hana", "Iñigo", "Jun"]
_FIRST += ["Kofi", "Lena", "Mateo", "Noor", "Orla", "Priya", "Quinn"]
_LAST = ["Fairway", "Mashie", "Niblick", "Stymie", "Cleek"]


@dataclass(frozen=True)
class Golfer:
    """`care` is how often they look for the longest run instead of taking any card that fits."""

    player: Player
    care: float
    chance: random.Random

    def play(self, card: Scorecard, started: datetime, holes: int = HOLES) -> None:
        round_, log = card.replay(), ""
        while len(round_.scores) < holes:
            moves = self._choose(round_.hand.position)
            round_, log = round_.after(moves), log + moves
        ended = started + timedelta(minutes=20) if round_.finished else None
        stored = Scorecard.objects.filter(pk=card.pk)
        stored.update(log=log, started=started, ended=ended, **stored_scores.tally(round_))

    def _choose(self, position: Position) -> str:
        if not (playable := position.playable):
            return FINISH if position.over else DRAW
        if self.chance.random() < self.care:
            ranks = [[rank(card) for card in column] for column in position.columns]
            return _longest_run(ranks, rank(position.waste), _fitting(position.rules))
        return str(self.chance.choice(playable))


def make_golfers(chance: random.Random) -> list[Golfer]:
    names = [f"{first} {last}" for first, last in zip(_FIRST, cycle(_LAST), strict=False)]
    return [Golfer(new_guest(name), chance.random(), chance) for name in names]


@cache
def _fitting(rules: Rules) -> dict[int, set[int]]:
    ranks = range(ACE, KING + 1)
    return {waste: {each for each in ranks if rules.fits(each, waste)} for waste in ranks}


def _longest_run(columns: list[list[int]], waste: int, fitting: dict[int, set[int]]) -> str:
    """On bare ranks, since a search through `Position`s would be most of the demo's time."""
    best = ""
    for number, column in enumerate(columns, start=1):
        if column and column[-1] in fitting[waste]:
            played = column.pop()
            best = max(best, f"{number}{_longest_run(columns, played, fitting)}", key=len)
            column.append(played)
    return best
