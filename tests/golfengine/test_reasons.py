"""A reason is true of the better move, and false of the one played, however that goes on."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from golfengine import Position, Rules
from golfengine.game.cards import rank
from golfengine.solver.expected.lines import SLIGHT, analyse
from golfengine.solver.expected.reasons import Kind
from golfengine.solver.puzzles import choices


def table(position):
    return {card for cards in position.columns for card in cards}


def ways_on(position):
    yield position
    for column in position.playable:
        yield from ways_on(position.play(column))


def check(position, played, run, reason):
    """With nothing but the rules."""
    if played == "d":
        assert (reason.kind, reason.count) == (Kind.MISSED_RUN, len(run))
        assert run
        return
    fits, better, after = position.rules.fits, position.after(run), position.after(played)
    taken, ends = table(position) - table(better), list(ways_on(after))
    could_take = set().union(*(table(position) - table(end) for end in ends))
    longest = max(len(table(position) - table(end)) for end in ends)
    under = {card: n for cards in position.columns for n, card in enumerate(cards)}
    card = reason.card and position.columns[reason.card[0]][reason.card[1]]

    def stranded(card):
        return not any(fits(rank(card), rank(other)) for other in position.stock)

    def openings(end):
        return sum(bool(replace(end, waste=other).playable) for other in position.stock)

    match reason.kind:
        case Kind.KING:
            assert (card, card[0], after.playable) == (after.waste, "K", ())
            assert reason.count == len(run) > 1
        case Kind.SHORT_RUN:
            assert reason.count == len(run) > longest == reason.other
        case Kind.STRANDED:
            assert card in taken
            assert stranded(card)
            assert not any(map(stranded, could_take))
        case Kind.BURIED:
            assert card in taken
            assert reason.count == under[card] > max(under[each] for each in could_take)
        case Kind.SPENT_LINK:
            assert card == after.waste
            assert rank(card) not in map(rank, taken)
            assert reason.count == sum(fits(rank(each), rank(card)) for each in table(position))
            assert reason.count > reason.other == list(map(rank, position.stock)).count(rank(card))
        case Kind.FEWER_OPENINGS:
            assert reason.count == openings(better) > max(map(openings, ends)) == reason.other
        case _:
            assert (reason.kind, card) == (Kind.POSITION, None)


def test_three_thousand_late_mistakes():
    chance, seen, deal = Random(7), Counter(), 0
    while seen.total() - seen[Kind.MISSED_RUN] < 3000:
        deal += 1
        for problem in choices(chance, deal, list(Rules)[deal % 3], unturned=range(5)):
            for move, loss in problem.losses.items():
                reason = problem.reason(move)
                assert (reason is not None) == (loss >= SLIGHT)
                if reason:
                    check(problem.position, move, problem.runs[problem.answer], reason)
                    seen[reason.kind] += 1
    assert set(seen) == set(Kind) - {Kind.PICKED_UP}
    assert seen[Kind.POSITION] < seen.total() / 4, seen


@pytest.mark.parametrize(
    ("deal", "line", "number", "false_reason"),
    [
        (865526, "2d5dd2d4174dd611d2337d6dd2dd1d1ddd2", 20, Kind.SPENT_LINK),
        (6, "536d54d47d22d2dddd77dd42315276ddd157ddd", 28, Kind.STRANDED),
    ],
)
def test_what_is_as_true_of_the_move_played_is_no_reason(deal, line, number, false_reason):
    position = Position.deal(deal, "queens").after(line[: number - 1])
    moves = analyse(position, line[number - 1 :]).moves
    assert moves[0].reason.kind is not false_reason
    for move in moves:
        assert (move.run or "d")[0] == move.best
        if move.reason:
            check(position, move.move, move.run, move.reason)
        position = position.after(move.move)
