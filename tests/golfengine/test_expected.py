import json
import random
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

import pytest

from golfengine import Position, Rules
from golfengine.solver.expected import advice, solving
from golfengine.solver.expected.lines import analyse
from golfengine.solver.expected.reasons import Kind

each_rule_set = pytest.mark.parametrize("rules", Rules)
EXACT = Path(__file__).parent.parent / "data" / "expected-scores.jsonl"


def late(start, line, unturned):
    """The position once only so many cards are unturned, and the rest of the line."""
    at = next(n for n in range(len(line) + 1) if len(start.after(line[:n]).stock) <= unturned)
    return start.after(line[:at]), line[at:]


def endings(hands, unturned):
    return [late(s, line, unturned) for s, line in hands if len(s.after(line).stock) <= unturned]


@cache
def plain_scores(position):
    """The definition, with nothing but the rules."""
    scores = {str(column): plain_score(position.play(column)) for column in position.playable}
    if stock := position.stock:
        turns = (
            replace(position, waste=card, stock=stock[:n] + stock[n + 1 :])
            for n, card in enumerate(stock)
        )
        scores["d"] = fmean(map(plain_score, turns))
    return scores


def plain_score(position):
    return position.score if position.over else min(plain_scores(position).values())


@each_rule_set
def test_exact_losses_and_luck_follow_the_definition(rules, random_hands):
    for start, line in endings(random_hands(rules, 8), 4):
        found, position = analyse(start, line), start
        for move in found.moves:
            scores = plain_scores(position)
            losses = {each: score - plain_score(position) for each, score in scores.items()}
            assert move.exact
            assert move.losses == pytest.approx(losses, abs=0.01)
            position = position.after(move.move)
            assert move.luck == pytest.approx(plain_score(position) - scores[move.move], abs=0.01)
        assert found.score == pytest.approx(plain_score(start) + found.lost + found.luck, abs=0.05)


@pytest.mark.parametrize("number", [1, 2, 11])
def test_whole_holes_agree_with_the_exact_answers(number):
    row = json.loads(EXACT.read_text().splitlines()[number])
    found = analyse(Position.deal(int(row["deal"]), row["rules"]), row["line"])
    errors = {True: [], False: []}
    for move, scores in zip(found.moves, row["expected"], strict=True):
        assert move.losses.keys() == scores.keys()
        if len(scores) > 1:
            lowest = min(scores.values())
            errors[move.exact] += [abs(move.losses[m] - scores[m] + lowest) for m in scores]
    assert max(errors[True]) <= 0.02
    assert fmean(errors[False]) <= 0.4


@each_rule_set
def test_reordering_the_unturned_cards_changes_no_loss(rules, random_hands, monkeypatch):
    monkeypatch.setattr(advice, "EXACT_STATES", 200_000)
    chance, kinds = random.Random(14), set()
    for start, line in endings(random_hands(rules, 4), 9):
        line = line[: chance.randrange(len(line) // 2, len(line))]
        turned = line.count("d")
        rest = start.stock[turned:]
        other = replace(start, stock=start.stock[:turned] + tuple(chance.sample(rest, len(rest))))
        found = analyse(start, line)
        solving.estimate.cache_clear()
        assert analyse(other, line) == found
        kinds |= {move.exact for move in found.moves}
    assert kinds == {True, False}


@pytest.mark.parametrize("limit", [0, advice.EXACT_STATES], ids=["estimated", "exact"])
def test_luck_averages_zero_over_the_cards_that_could_come(limit, random_hands, monkeypatch):
    start, _ = late(*next(random_hands(Rules.QUEENS, 1)), 6)
    monkeypatch.setattr(advice, "EXACT_STATES", limit)
    cuts = [replace(start, stock=start.stock[n:] + start.stock[:n]) for n in range(6)]
    turns = [analyse(cut, "d").moves[0] for cut in cuts]
    assert fmean(turn.luck for turn in turns) == pytest.approx(0, abs=0.002)
    assert fmean(turn.luck**2 for turn in turns) == pytest.approx(turns[0].variance, abs=0.01)
    assert turns[0].variance > 0


def test_picking_up_is_judged_as_a_move(random_hands):
    start, _ = late(*next(random_hands(Rules.WRAP, 1)), 4)
    found = analyse(start, "")
    assert (found.moves, found.pickup.move, found.pickup.reason.kind) == ((), "f", Kind.PICKED_UP)
    assert found.lost == pytest.approx(start.score - plain_score(start), abs=0.01)


def test_the_engine_imports_without_numpy():
    code = (
        "import sys; sys.modules['numpy'] = None; import golfengine.review, golfengine.solver.pro"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=EXACT.parents[2])
