import random

import pytest

from golfengine import Position
from golfengine.game.deals import MAX_DEAL


@pytest.fixture
def random_hands():
    """Makes seeded (deal, line) pairs, each played until over and now and then wasting a turn."""

    def hands(rules, count):
        chance = random.Random(f"hands under {rules}")
        for _ in range(count):
            start = position = Position.deal(chance.randint(1, MAX_DEAL), rules)
            line = ""
            while not position.over:
                turn = position.stock and (not position.playable or chance.random() < 0.05)
                line += "d" if turn else str(chance.choice(position.playable))
                position = position.after(line[-1])
            yield start, line

    return hands
