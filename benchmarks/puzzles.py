"""The CPU of finding a puzzle, and each one's losses against a search that knows only the rules."""

import argparse
from functools import cache, partial
from random import Random
from statistics import fmean

from benchmarks.cores import timed
from golfengine import Rules
from golfengine.game.position import DRAW
from golfengine.solver.expected.view import View
from golfengine.solver.puzzles import LEVELS, Problem, find_puzzle


def plain_losses(start: View) -> dict[str, float]:
    """The definition of expected strokes, with none of the solver's tables or rounding."""

    @cache
    def turning(view: View) -> float:
        left = sum(view.heights)
        if not (left and view.unturned):
            return left or -len(view.unturned)
        return fmean(best(view.turn(card)) for card in view.unturned)

    @cache
    def best(view: View) -> float:
        return min([turning(view._replace(waste=0)), *(best(after) for _, after in view.plays())])

    scores = {move: best(after) for move, after in start.plays()} | {DRAW: turning(start)}
    return {move: score - min(scores.values()) for move, score in scores.items()}


def confirm(puzzle: Problem) -> float:
    """The largest error in its losses. Raises if its answer is not a stroke clear."""
    losses = plain_losses(puzzle.view)
    if [move for move, loss in losses.items() if loss < 1] != [puzzle.answer]:
        raise AssertionError(f"{puzzle} has the losses {losses}")
    return max(abs(loss - puzzle.losses[move]) for move, loss in losses.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=6, help="puzzles for each row")
    each, chance = parser.parse_args().each, Random("benchmark")
    for rules, level in [*((r, None) for r in Rules), *((Rules.QUEENS, n) for n in LEVELS)]:
        find = partial(find_puzzle, chance, rules)
        puzzles, seconds = zip(*(timed(find, level) for _ in range(each)), strict=True)
        print(
            f"{rules}, level {level or 'any'}: {fmean(seconds):.2f} s a puzzle, "
            f"slowest {max(seconds):.2f} s; {each} answers confirmed, "
            f"losses within {max(map(confirm, puzzles)):.3f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
