"""What each lesson's idea is worth: the same deals, played with the idea and without it.

The first idea is set against playing any card that fits, and the others against the first.
No program sees the stock's order. The weights were chosen on deals 1-400.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import fmean, stdev

from golfengine import Position, Rules
from golfengine.game.position import DRAW
from golfengine.scoring.par import HOLES
from golfengine.solver.expected.reasons import Kind
from golfengine.solver.expected.view import Run, View
from golfengine.solver.puzzles import IDEAS

# What an idea adds to a run's length, in cards.
BONUS: dict[Kind, Callable[[View, Run], float]] = {
    Kind.SHORT_RUN: lambda view, run: 0,
    Kind.BURIED: lambda view, run: 0.3 * sum(card.under for card in run.cards),
    Kind.STRANDED: lambda view, run: 3 * sum(view.out_of_reach(card.rank) for card in run.cards),
    Kind.SPENT_LINK: lambda view, run: -with_nothing_to_go_on(run.end),
}


def with_nothing_to_go_on(view: View) -> int:
    """Of each rank on the table, the cards beyond the number of neighbours that are left."""
    table = Counter(card for cards in view.columns for card in cards)
    left = table + Counter(view.unturned)
    return sum(max(0, count - left[card - 1] - left[card + 1]) for card, count in table.items())


def score(deal: int, idea: Kind | None) -> int:
    position, chance = Position.deal(deal, Rules.QUEENS), Random(deal)
    while not position.over:
        if not position.playable:
            position = position.after(DRAW)
        elif idea is None:
            position = position.play(chance.choice(position.playable))
        else:
            view = View.of(position)
            runs = list(view.whole_runs())
            chance.shuffle(runs)
            best = max(runs, key=lambda run: len(run.line) + BONUS[idea](view, run))
            position = position.after(best.line)
    return position.score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=800_001)
    parser.add_argument("--deals", type=int, default=1500)
    options = parser.parse_args()
    deals = range(options.first, options.first + options.deals)
    scores = {idea: [HOLES * score(deal, idea) for deal in deals] for idea in (None, *IDEAS)}
    print(f"any card that fits: {fmean(scores[None]):.1f} a round, over {len(deals)} deals")
    for idea in IDEAS:
        without = scores[None if idea is IDEAS[0] else IDEAS[0]]
        saved = [before - after for before, after in zip(without, scores[idea], strict=True)]
        margin = 1.96 * stdev(saved) / len(saved) ** 0.5
        print(
            f"{idea}: {fmean(scores[idea]):.1f} a round, saving {fmean(saved):.1f} ± {margin:.1f}"
        )


if __name__ == "__main__":
    main()
