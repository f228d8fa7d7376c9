"""The solver beside a plain exhaustive search. One process, CPU time."""

import argparse
import resource
import sys
from statistics import fmean

from benchmarks.cores import timed
from golfengine import Position, Rules, best_score, solve
from golfengine.game.cards import KING, rank


def exhaustive(position: Position) -> int:
    """The best score, by visiting each (column heights, waste rank, stock left) once."""
    columns = [[rank(card) for card in cards] for cards in position.columns]
    stock = [rank(card) for card in reversed(position.stock)]
    ranks = range(KING + 1)
    takes = [{card for card in ranks if position.rules.fits(card, waste)} for waste in ranks]
    best = position.score
    stack = [(tuple(map(len, columns)), rank(position.waste), len(stock))]
    met = set(stack)
    while stack:
        heights, waste, unturned = stack.pop()
        best = min(best, sum(heights) or -unturned)
        following = [(heights, stock[unturned - 1], unturned - 1)] if unturned else []
        for column, height in enumerate(heights):
            if height and (card := columns[column][height - 1]) in takes[waste]:
                lower = (*heights[:column], height - 1, *heights[column + 1 :])
                following.append((lower, card, unturned))
        for state in following:
            if state not in met:
                met.add(state)
                stack.append(state)
    return best


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300, help="for the solver alone")
    parser.add_argument("--compared", type=int, default=2, help="for the exhaustive search too")
    options = parser.parse_args()

    for rules in Rules:
        positions = [Position.deal(deal, rules) for deal in range(1, options.deals + 1)]
        score = fmean(timed(best_score, position)[1] for position in positions)
        line = fmean(timed(solve, position)[1] for position in positions)
        print(
            f"{rules}: {1000 * score:.1f} ms a deal, {1000 * line:.1f} ms with the line",
            flush=True,
        )
    # Before the exhaustive search, which needs far more.
    print(f"peak memory of the process: {peak_megabytes():.0f} MB")

    for rules in Rules:
        ours = plain = 0.0
        for deal in range(1, options.compared + 1):
            position = Position.deal(deal, rules)
            best, our_seconds = timed(best_score, position)
            expected, plain_seconds = timed(exhaustive, position)
            if best != expected:
                sys.exit(f"Deal {deal}, {rules}: the solver says {best}, the search {expected}.")
            ours, plain = ours + our_seconds, plain + plain_seconds
        print(
            f"{rules}: exhaustive search {1000 * plain / options.compared:.0f} ms a deal, "
            f"solver {1000 * ours / options.compared:.1f} ms, {plain / ours:.0f} times faster",
            flush=True,
        )
    print(f"peak memory with the exhaustive search: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
