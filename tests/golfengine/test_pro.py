import random
from dataclasses import replace

import pytest

from golfengine import Position, Rules, best_score
from golfengine.errors import HandOver
from golfengine.solver.pro import pro_line, pro_move

each_rule_set = pytest.mark.parametrize("rules", Rules)


@each_rule_set
def test_reordering_the_unturned_cards_cannot_change_a_move(rules, random_hands):
    chance = random.Random(3)
    choices = 0
    for start, line in random_hands(rules, 4):
        for position in (start.after(line[:n]) for n in range(len(line))):
            stock = tuple(chance.sample(position.stock, len(position.stock)))
            assert pro_move(replace(position, stock=stock)) == pro_move(position)
            choices += len(position.playable) > 1
    assert choices > 20


@each_rule_set
def test_a_line_is_the_single_moves_until_the_hand_is_over(rules):
    for deal in (1, 2):
        position = Position.deal(deal, rules)
        for move in pro_line(position):
            assert pro_move(position) == move
            position = position.after(move)
        assert position.over


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("strict", "71d7dd225dd6621d5dd672715564d234d3d4dd4333dd546d1"),
        ("queens", "71d66dd26527ddd5dd3dd3d335521346d72617ddd4d1"),
        ("wrap", "714d6dd225d43d7d512651d16727dd2314534736dd3d546"),
    ],
)
def test_the_pro_plays_the_same_in_every_process(rules, line):
    assert pro_line(Position.deal(3, rules)) == line


@each_rule_set
def test_with_no_stock_left_the_pro_plays_perfectly(rules):
    for deal in range(1, 31):
        position = replace(Position.deal(deal, rules), stock=())
        assert position.after(pro_line(position)).score == best_score(position)


def test_the_pro_is_far_better_than_a_random_player(random_hands):
    hands = list(random_hands(Rules.QUEENS, 12))
    gains = [s.after(line).score - s.after(pro_line(s)).score for s, line in hands]
    assert sum(gains) / len(gains) > 3


def test_an_over_hand_has_no_move():
    position = Position(((),) * 7, "AS", ("2S",))
    assert pro_line(position) == ""
    with pytest.raises(HandOver):
        pro_move(position)
