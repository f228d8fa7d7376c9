import json
import random
from pathlib import Path

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from golfengine import BadInput, Position, format_board
from golfengine.game.deals import MAX_DEAL, shuffled_deck

DEALS = json.loads((Path(__file__).parents[1] / "data" / "deals.json").read_text())


@pytest.mark.parametrize("known", DEALS, ids=lambda known: known["deal"])
def test_a_number_deals_the_recorded_cards(known):
    position = Position.deal(int(known["deal"]))
    assert [" ".join(column) for column in position.columns] == known["columns"]
    assert position.waste == known["waste"]
    assert " ".join(position.stock) == known["stock"]


def test_deals_match_pysol_cards_at_every_length_of_number():
    chance = random.Random(1)
    numbers = [*range(1, 50), 31999, 32001, 2**31, 2**32, 2**53 + 1, 2**64, MAX_DEAL]
    numbers += [chance.randrange(10**n, 10 ** (n + 1)) for n in range(20) for _ in range(20)]
    for number in numbers:
        game = Game("golf", number, RandomBase.DEALS_PYSOLFC)
        expected = game.calc_layout_string(CardRenderer(True))
        assert format_board(Position.deal(number)).split() == expected.split(), number


def test_32000_is_the_first_twister_deal_as_in_pysolfc_itself():
    deck = [rank + suit for suit in "CSHD" for rank in "A23456789TJQK"]
    chance = random.Random(32000)
    for i in range(51, 0, -1):
        j = int(chance.random() * (i + 1))
        deck[i], deck[j] = deck[j], deck[i]
    assert shuffled_deck(32000) == deck[::-1]


@pytest.mark.parametrize("number", [0, -1, MAX_DEAL + 1])
def test_a_number_out_of_range_is_refused(number):
    with pytest.raises(BadInput, match="run from 1"):
        Position.deal(number)
