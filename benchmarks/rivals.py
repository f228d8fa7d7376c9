"""Each rival's mean over nine `queens` holes, and its CPU, on deals that it was not fitted to."""

from functools import partial
from itertools import pairwise
from math import sqrt
from statistics import fmean, stdev

from benchmarks.cores import parser_with_jobs, timed_map
from golfengine import Position, Rules
from golfengine.scoring.par import HOLES
from golfengine.solver.rivals import RIVALS

TARGETS = {1: 80, 2: 65, 3: 50, 4: 38}
WITHIN = 4
# Fewer for those that cost more. The last is the club pro, which has no target but its own score.
DEALS = {1: 5000, 2: 5000, 3: 2500, 4: 800, 5: 40}


def score(level: int, deal: int) -> int:
    position = Position.deal(deal, Rules.QUEENS)
    return position.after(RIVALS[level].line(position)).score


def main() -> None:
    parser = parser_with_jobs(__doc__)
    parser.add_argument("--first", type=int, default=2_000_001, help="fit on other deals")
    parser.add_argument("--times", type=int, default=1, help="as many deals as by default")
    options = parser.parse_args()
    means = {}
    for level, count in DEALS.items():
        deals = range(options.first, options.first + count * options.times)
        scores, seconds = timed_map(partial(score, level), deals, options.jobs)
        means[level] = HOLES * fmean(scores)
        print(
            f"level {level}, {len(deals)} deals: {means[level]:.1f} a round "
            f"(standard error {HOLES * stdev(scores) / sqrt(len(deals)):.1f}, "
            f"target {TARGETS.get(level, 'none')}); "
            f"{1000 * fmean(seconds):.1f} ms of CPU a hole, slowest {1000 * max(seconds):.0f} ms",
            flush=True,
        )
    if any(abs(means[level] - target) > WITHIN for level, target in TARGETS.items()):
        raise SystemExit(f"A level is more than {WITHIN} strokes from its target.")
    if any(easier <= harder for easier, harder in pairwise(means.values())):
        raise SystemExit("The levels are out of order.")


if __name__ == "__main__":
    main()
