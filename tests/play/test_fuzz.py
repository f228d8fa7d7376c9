"""Anything at all, sent to a real hand socket, against the engine as the model."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from golfengine import IllegalMove, Round
from tests.support.server import ACTIONS, message

DEALS = range(1, 10)

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=10)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)
near_misses = st.fixed_dictionaries(
    {},
    optional={
        "seq": st.integers(-2, 3) | st.sampled_from([2**63, -(2**63), 10**40, 1.0, "1"]) | values,
        "action": st.sampled_from(["play", *ACTIONS.values(), "PLAY", ""]) | values,
        "column": st.integers(-1, 9) | values,
        "key": values,
    },
)
rubbish = (
    st.text(max_size=200)
    | st.binary(max_size=200)
    | (values | near_misses).map(json.dumps)
    | st.sampled_from(
        ["[" * 4000, '{"x":' + "[" * 4000, '{"seq":1' + "0" * 4000 + "}", '"\\ud800"']
    )
)
# How far from the next `seq`, and which action.
numbered = st.tuples(st.sampled_from([0] * 8 + [-2, -1, 1]), st.sampled_from("1234567ddddurf"))


def letter_of(text):
    sent = json.loads(text)
    letters = {name: letter for letter, name in ACTIONS.items()}
    return letters.get(sent["action"]) or str(sent["column"])


def expected_code(model, log, seq, letter):
    if 1 <= seq <= len(log) and log[seq - 1] == letter:
        return None
    if seq != len(log) + 1:
        return "out_of_step"
    try:
        model.after(letter)
    except IllegalMove as refusal:
        return refusal.code


def test_every_message_gets_one_answer_and_only_legal_actions_count(server):
    code = server.player().course()

    @settings(max_examples=40, derandomize=True, deadline=None, database=None)
    @given(st.lists(rubbish | numbered | numbered, min_size=15, max_size=60))
    def play(messages):
        player = server.player()
        model, log = Round.start(DEALS), ""
        with player.table(card := player.start(code)) as table:
            for sent in messages:
                if isinstance(sent, tuple):
                    seq, letter = len(log) + 1 + sent[0], sent[1]
                    answer = table.send(message(seq, letter))
                    assert answer.get("code") == expected_code(model, log, seq, letter)
                else:
                    answer = table.send(sent)
                    if answer["type"] == "state":
                        seq, letter = json.loads(sent)["seq"], letter_of(sent)
                        assert expected_code(model, log, seq, letter) is None
                if answer["type"] == "refused":
                    assert answer["message"]
                elif seq > len(log):
                    model, log = model.after(letter), log + letter
                position = model.hand.position
                assert (table.state["seq"], table.state["waste"]) == (len(log), position.waste)
                assert table.state["columns"] == [list(column) for column in position.columns]
                assert not set(re.findall(r"\w+", json.dumps(table.state))) & set(position.stock)
            with player.table(card) as afresh:
                assert afresh.state == table.state

    play()
