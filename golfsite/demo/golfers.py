"""The made-up players, and how they play."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import product

from courses import figures
from courses.models import Scorecard
from golfengine import Position
from golfengine.game.position import DRAW
from golfengine.game.round import FINISH
from golfengine.scoring.par import HOLES
from players.models import Player

_FIRST = ["Ada", "Bram", "Chidi", "Dagny", "Émile", "Farah", "Gus", "Hana", "Iñigo", "Jun"]
_LAST = ["Fairway", "Mashie", "Niblick", "Stymie"]


@dataclass(frozen=True)
class Golfer:
    """`care` is how often they look for the longest run instead of taking any card that fits."""

    player: Player
    care: float
    chance: random.Random

    def play(self, card: Scorecard, started: datetime, holes: int = HOLES) -> None:
        round_, log = card.replay(), ""
        for _ in range(holes):
            position, line = round_.hand.position, ""
            while not position.over:
                moves = self._choose(position)
                position, line = position.after(moves), line + moves
            round_, log = round_.after(line + FINISH), log + line + FINISH
        ended = started + timedelta(minutes=20) if round_.finished else None
        stored = Scorecard.objects.filter(pk=card.pk)
        stored.update(log=log, started=started, ended=ended, **figures.tally(round_))

    def _choose(self, position: Position) -> str:
        if not (playable := position.playable):
            return DRAW
        if self.chance.random() < self.care:
            return _longest_run(position)
        return str(self.chance.choice(playable))


def make_golfers(chance: random.Random) -> list[Golfer]:
    names = [f"{first} {last}" for last, first in product(_LAST, _FIRST)]
    players = [Player(name=name) for name in names]
    for player in players:
        player.set_unusable_password()
        player.save()
    return [Golfer(player, chance.random(), chance) for player in players]


def _longest_run(position: Position) -> str:
    runs = (f"{column}{_longest_run(position.play(column))}" for column in position.playable)
    return max(runs, key=len, default="")
