"""Legal rounds, worked out beforehand so that the load generator only has to send them."""

import random
from functools import cache

from golfengine import Round, Rules
from golfengine.game.position import DRAW
from golfengine.game.round import FINISH

DEALS = tuple(range(1, 10))
RULES = Rules.WRAP


@cache
def whole_round(seed: int) -> str:
    """The log of a player who plays any card that fits, else turns the stock."""
    choose = random.Random(seed).choice
    round_, log = Round.start(DEALS, RULES), ""
    while not round_.finished:
        position = round_.hand.position
        letter = FINISH if position.over else str(choose(position.playable or [DRAW]))
        round_, log = round_.after(letter), log + letter
    return log
