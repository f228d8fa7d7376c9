import pytest

from golfengine import Round
from golfengine.errors import CannotRedo, CannotUndo, RoundFinished

DEALS = range(1, 10)


def leftmost_round(rules):
    round_ = Round.start(DEALS, rules)
    while not round_.finished:
        position = round_.hand.position
        move = str(position.playable[0]) if position.playable else "d"
        round_ = round_.after("f" if position.over else move)
    return round_


def test_always_playing_the_leftmost_card():
    assert leftmost_round("strict").scores == (18, 7, 12, 5, 11, 14, 23, 18, 18)
    assert sum(leftmost_round("queens").scores) == 94
    assert sum(leftmost_round("wrap").scores) == 43


def test_picking_up_scores_the_cards_left():
    round_ = Round.start(DEALS).after("d4f")
    assert (round_.scores, round_.hole, round_.hand.position.score) == ((34,), 2, 35)


def test_neither_undo_nor_redo_crosses_a_finished_hole():
    round_ = Round.start(DEALS).after("d4uf")
    with pytest.raises(CannotUndo):
        round_.after("u")
    with pytest.raises(CannotRedo):
        round_.after("r")


@pytest.mark.parametrize("action", "d1urf")
def test_a_finished_round_takes_no_action(action):
    round_ = Round.start(DEALS).after("f" * 9)
    assert (round_.finished, round_.hole) == (True, 9)
    with pytest.raises(RoundFinished):
        round_.after(action)


def test_the_repr_keeps_sealed_numbers_secret():
    assert "987654321" not in repr(Round.start([987654321, *range(1, 9)]))
