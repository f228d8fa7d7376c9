from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfengine import Hand, IllegalMove, Position, Rules, Undo
from golfengine.errors import CannotRedo, CannotUndo
from golfengine.game.deals import MAX_DEAL


def test_a_new_play_empties_redo():
    hand = Hand(Position.deal(2)).after("3u5")
    assert hand.position.waste == "AH"
    with pytest.raises(CannotRedo):
        hand.redo()


def test_free_undo_returns_to_the_deal_and_redo_comes_back():
    hand = Hand(Position.deal(1), Undo.FREE).after("d4uu")
    assert hand.position == Position.deal(1)
    assert not hand.can_undo
    assert hand.after("rr").position == Position.deal(1).after("d4")


def test_fair_undo_stops_at_the_stock_turn():
    hand = Hand(Position.deal(1), Undo.FAIR).after("d4u")
    with pytest.raises(CannotUndo, match="stock turn"):
        hand.undo()
    assert len(hand.position.stock) == 15


def test_with_no_undo_every_move_stands():
    with pytest.raises(CannotUndo, match="no undo"):
        Hand(Position.deal(1), Undo.NONE).after("d4u")


def test_an_over_hand_can_be_undone():
    hand = Hand(Position.deal(5)).after("7714dd7d5ddd36642dd42534d1266373d2d5d45d26d715131")
    assert hand.position.over
    assert hand.undo().position.score == 1
    assert hand.longest_run == 7


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    deal=st.integers(1, MAX_DEAL),
    rules=st.sampled_from(Rules),
    policy=st.sampled_from(Undo),
    actions=st.text("1234567ddur", min_size=40, max_size=200),
)
def test_any_actions_leave_a_hand_that_its_line_explains(deal, rules, policy, actions):
    start = Position.deal(deal, rules)
    hand = Hand(start, policy)
    for action in actions:
        before = hand
        with suppress(IllegalMove):
            hand = hand.after(action)
        if action in "ur":
            assert (hand is not before) == (before.can_undo if action == "u" else before.can_redo)
        if action == "u" and hand is not before:
            assert hand.redo() == before
        if policy is not Undo.FREE:
            assert len(hand.position.stock) <= len(before.position.stock)
    position = hand.position
    assert position == start.after(hand.line)
    assert sum(map(len, position.columns)) + len(position.stock) + len(hand.line) == 51
    assert -16 <= position.score <= 35
