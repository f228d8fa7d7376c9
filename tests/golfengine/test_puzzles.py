import json
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from benchmarks.puzzles import confirm, plain_losses
from golfengine import Position, Rules
from golfengine.solver.expected.view import View
from golfengine.solver.puzzles import IDEAS, find_lesson, find_puzzle


def printed(*arguments):
    call_command("puzzles", *arguments, stdout=(out := StringIO()))
    return out.getvalue().splitlines()


def longest_run(position):
    return max((1 + longest_run(position.play(c)) for c in position.playable), default=0)


@pytest.mark.parametrize("rules", Rules)
def test_the_command_prints_puzzles_that_keep_the_rules(rules):
    lines = printed("12", "--seed", "1", "--rules", rules, "--json")
    assert len(set(lines)) == 12
    for puzzle in map(json.loads, lines):
        assert list(puzzle) == ["deal", "rules", "line", "answer", "losses"]
        position = Position.deal(int(puzzle["deal"]), puzzle["rules"]).after(puzzle["line"])
        runs = {str(c): 1 + longest_run(position.play(c)) for c in position.playable} | {"d": 0}
        losses, answer = puzzle["losses"], puzzle["answer"]
        assert (position.rules, losses.keys()) == (rules, runs.keys())
        assert len(losses) >= 3
        assert [move for move in losses if losses[move] < 1] == [answer]
        assert runs.pop(answer) <= max(runs.values())
        if len(position.stock) <= 3:
            assert losses == pytest.approx(plain_losses(View.of(position)), abs=0.01)


def test_a_seed_repeats_and_a_bad_count_is_refused():
    assert printed("2", "--seed", "a") == printed("2", "--seed", "a") != printed("2", "--seed", "b")
    with pytest.raises(CommandError, match="at least 1"):
        printed("0")


def test_a_puzzle_is_found_at_the_level_asked_for():
    puzzle = find_puzzle(Random(3), Rules.QUEENS, level=1)
    assert (len(puzzle.losses), len(puzzle.view.unturned) <= 4) == (3, True)
    assert confirm(puzzle) < 0.01


@pytest.mark.parametrize("idea", IDEAS)
def test_a_lessons_position_turns_on_its_idea(idea):
    problem = find_lesson(Random(1), Rules.QUEENS, idea)
    (other,) = problem.losses.keys() - {"d", problem.answer}
    assert (problem.reason(other).kind, problem.losses[other] >= 1) == (idea, True)
