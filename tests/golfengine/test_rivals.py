import random
from dataclasses import replace

import pytest

from golfengine import Position, Rules
from golfengine.solver.pro import pro_line
from golfengine.solver.rivals import RIVALS
from tests.support.reviews import QUICK_LINE


def opening(level, deal, rules=Rules.QUEENS):
    """The two that use the solver get a smaller table and stock, to spare the CPU."""
    start = Position.deal(deal, rules)
    if level < 4:
        return start
    return replace(
        start, columns=tuple(c[:3] for c in start.columns), stock=start.stock[: 15 - level]
    )


@pytest.mark.parametrize("level", RIVALS)
def test_deals_that_differ_only_in_the_unseen_stock_get_the_same_moves(level):
    chance, differed = random.Random(level), 0
    for deal, seen in enumerate([0, 1, 3, 5, 8], start=1):
        start = opening(level, deal)
        unseen = start.stock[seen:]
        twin = replace(start, stock=(*start.stock[:seen], *chance.sample(unseen, len(unseen))))
        ours, theirs = (RIVALS[level].line(each) for each in (start, twin))
        assert ours.split("d")[: seen + 1] == theirs.split("d")[: seen + 1]
        differed += ours != theirs
    assert differed >= 3


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("level", RIVALS)
def test_a_rival_plays_a_hand_out_and_always_the_same_way(level, rules):
    start = opening(level, 7, rules)
    line = RIVALS[level].line(start)
    assert start.after(line).over
    assert RIVALS[level].line(start) == line


def test_the_top_level_is_the_club_pro():
    for start in (opening(5, 2), opening(5, 3), Position.deal(1).after(QUICK_LINE[:3])):
        assert RIVALS[5].line(start) == pro_line(start)


def test_the_second_level_takes_a_longest_run():
    def longest(position):
        return max((1 + longest(position.play(each)) for each in position.playable), default=0)

    for deal in range(1, 21):
        position = opening(2, deal)
        for run in RIVALS[2].line(position).split("d")[:-1]:
            assert len(run) == longest(position)
            position = position.after(f"{run}d")


def test_each_quick_level_beats_the_one_below():
    starts = [opening(1, deal) for deal in range(1, 41)]
    first, second, third = (
        sum(start.after(RIVALS[level].line(start)).score for start in starts) for level in (1, 2, 3)
    )
    assert first > second > third
