import pytest

from golfengine import BadInput, Position, Rules
from golfengine.errors import EmptyColumn, EmptyStock, HandOver, NotAdjacent

WINNING_LINE_OF_DEAL_5 = "7714dd7d5ddd36642dd42534d1266373d2d5d45d26d715131"


def one_column(cards, waste, stock=""):
    return Position((tuple(cards.split()), *[()] * 6), waste, tuple(stock.split()))


def test_a_turn_then_a_play():
    position = Position.deal(1).after("d4")
    assert (position.waste, len(position.stock), position.score) == ("7S", 15, 34)


def test_a_card_that_does_not_fit_is_refused_with_the_reason():
    position = Position.deal(1)
    with pytest.raises(NotAdjacent, match="A 4 does not go on a 10"):
        position.after("1")
    assert position == Position.deal(1)


def test_nothing_goes_on_a_king_under_strict_rules():
    with pytest.raises(NotAdjacent, match="Nothing goes on a King"):
        Position.deal(11, "strict").after("6")


@pytest.mark.parametrize("rules", ["queens", "wrap"])
def test_a_queen_goes_on_a_king_under_the_others(rules):
    assert Position.deal(11, rules).after("6").waste == "QS"


@pytest.mark.parametrize(("deal", "move", "card"), [(11, "4", "AD"), (77, "3", "KD")])
def test_kings_and_aces_meet_only_under_wrap(deal, move, card):
    assert Position.deal(deal, "wrap").after(move).waste == card
    for rules in ("strict", "queens"):
        with pytest.raises(NotAdjacent):
            Position.deal(deal, rules).after(move)


@pytest.mark.parametrize(
    ("rules", "on_king", "on_ace"),
    [("strict", [], [2]), ("queens", [12], [2]), ("wrap", [1, 12], [2, 13])],
)
def test_what_goes_on_each_rank(rules, on_king, on_ace):
    fitting = [[card for card in range(1, 14) if Rules(rules).fits(card, w)] for w in range(1, 14)]
    assert fitting == [on_ace, *([w - 1, w + 1] for w in range(2, 13)), on_king]


def test_a_clear_table_scores_minus_the_stock_and_takes_no_more_moves():
    position = Position.deal(5).after(WINNING_LINE_OF_DEAL_5)
    assert (position.over, position.score) == (True, -2)
    for move in "d1":
        with pytest.raises(HandOver, match="table is clear"):
            position.after(move)


def test_a_hand_outlives_its_stock_while_a_card_fits():
    position = one_column("9C 5C", waste="4D")
    assert not position.over
    with pytest.raises(EmptyStock):
        position.draw()
    with pytest.raises(EmptyColumn):
        position.play(2)
    assert (position.play(1).over, position.play(1).score) == (True, 1)


def test_the_stock_may_be_turned_while_a_card_fits():
    assert one_column("5C", waste="4D", stock="KH").draw().waste == "KH"


@pytest.mark.parametrize("move", ["0", "8", "u", "D", " ", "１"])
def test_a_malformed_move_is_bad_input(move):
    with pytest.raises(BadInput):
        Position.deal(1).after(move)


def test_the_repr_keeps_the_stock_secret():
    position = Position.deal(1)
    assert not [card for card in position.stock if card in repr(position)]
