import csv
import random
from functools import cache
from pathlib import Path

import pytest

from golfengine import IllegalMove, Position, Rules, Solution, best_score, solve
from golfengine.game.deals import shuffled_deck
from golfengine.solver.best import reachable

KNOWN = (Path(__file__).parents[1] / "data" / "best-scores.csv").read_text().splitlines()

each_rule_set = pytest.mark.parametrize("rules", Rules)


def exhaustive(start):
    """Every move the engine allows, sharing no code with the solver."""

    @cache
    def best(position):
        if position.over:
            return position.score
        following = [position.play(column) for column in position.playable]
        return min(map(best, following + ([position.draw()] if position.stock else [])))

    return best(start)


def assert_solved(position, expected):
    solution = solve(position)
    end = position.after(solution.line)
    assert (solution.best, end.score, end.over) == (expected, expected, True), position


@each_rule_set
def test_the_known_best_scores_are_found_with_lines_that_reach_them(rules):
    rows = list(csv.DictReader(KNOWN))
    assert len(rows) == 300
    for row in rows:
        assert_solved(Position.deal(int(row["deal"]), rules), int(row[rules]))


@pytest.mark.parametrize(("rules", "total"), [("strict", 31), ("queens", 7), ("wrap", -42)])
def test_the_best_possible_round_on_deals_1_to_9(rules, total):
    assert sum(best_score(Position.deal(deal, rules)) for deal in range(1, 10)) == total


@each_rule_set
def test_exhaustive_search_agrees_late_in_a_hand(rules, random_hands):
    for start, line in random_hands(rules, 25):
        position = start.after(line[:-14])
        assert_solved(position, exhaustive(position))


@each_rule_set
def test_exhaustive_search_agrees_on_tables_of_any_shape(rules):
    chance = random.Random(7)
    cleared = set()
    for deal in range(1, 101):
        deck = shuffled_deck(deal)
        if deal % 2:
            # Few ranks make for long runs with many branches.
            deck.sort(key=lambda card: card[0] not in "JQKA23")
            deck.reverse()
        heights = chance.choices((0, 0, 0, 1, 1, 2, 3, 5), k=7)
        columns = tuple(tuple(deck.pop() for _ in range(height)) for height in heights)
        stock = tuple(deck.pop() for _ in range(chance.randrange(8)))
        position = Position(columns, deck.pop(), stock, rules)
        best = exhaustive(position)
        assert_solved(position, best)
        cleared.add(best <= 0)
    assert cleared == {True, False}


def test_an_over_hand_has_its_score_and_no_line():
    won = Position.deal(5).after(solve(Position.deal(5)).line)
    lost = Position.deal(1).after(solve(Position.deal(1)).line)
    assert (solve(won), solve(lost)) == (Solution(-2, ""), Solution(6, ""))


@each_rule_set
def test_reachable_is_the_best_score_after_every_move(rules, random_hands):
    for start, line in random_hands(rules, 3):
        expected = tuple(best_score(start.after(line[:n])) for n in range(len(line) + 1))
        assert expected[-1] == start.after(line).score
        for length in (0, 1, 2, 17, len(line)):
            assert reachable(start, line[:length]) == expected[: length + 1]


def test_reachable_refuses_an_illegal_line():
    with pytest.raises(IllegalMove):
        reachable(Position.deal(1), "1")
