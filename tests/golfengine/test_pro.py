import random
from dataclasses import replace

import pytest

from golfengine import Position, Rules, best_score
from golfengine.errors import HandOver
from golfengine.solver.expected.lines import analyse
from golfengine.solver.pro import pro_line, pro_move

each_rule_set = pytest.mark.parametrize("rules", Rules)


@each_rule_set
def test_reordering_the_unturned_cards_cannot_change_a_move(rules, random_hands):
    chance = random.Random(3)
    choices = 0
    for start, line in random_hands(rules, 8):
        for position in (start.after(line[:n]) for n in range(len(line))):
            if len(position.stock) <= 6:
                stock = tuple(chance.sample(position.stock, len(position.stock)))
                assert pro_move(replace(position, stock=stock)) == pro_move(position)
                choices += len(position.playable) > 1
    assert choices > 15


def test_the_pro_plays_the_line_that_the_analysis_finds_faultless():
    start = Position.deal(3)
    line = pro_line(start)
    assert line == "d66dd225d75d5524d1d43ddd3d41dd17d61d72743361d546"
    found = analyse(start, line)
    assert "".join(move.best for move in found.moves) == line
    assert (found.lost, found.pickup) == (0, None)
    for n in (0, 1, *range(25, len(line))):
        assert pro_move(start.after(line[:n])) == line[n]


@each_rule_set
def test_with_no_stock_left_the_pro_plays_perfectly(rules):
    for deal in range(1, 31):
        position = replace(Position.deal(deal, rules), stock=())
        assert position.after(pro_line(position)).score == best_score(position)


def test_an_over_hand_has_no_move():
    position = Position(((),) * 7, "AS", ("2S",))
    assert pro_line(position) == ""
    with pytest.raises(HandOver):
        pro_move(position)
