"""The share of deals that can be cleared by a player who knows the stock."""

from math import sqrt
from statistics import fmean

from benchmarks.cores import parser_with_jobs, timed_map
from golfengine import Position, Rules, best_score


def main() -> None:
    parser = parser_with_jobs(__doc__)
    parser.add_argument("--deals", type=int, default=20_000, help="solve deals 1 to this")
    options = parser.parse_args()
    for rules in Rules:
        positions = (Position.deal(deal, rules) for deal in range(1, options.deals + 1))
        scores, seconds = timed_map(best_score, positions, options.jobs)
        won = sum(score <= 0 for score in scores)
        share = won / len(scores)
        margin = 1.96 * sqrt(share * (1 - share) / len(scores))
        print(
            f"{rules}: {won} of {len(scores)} winnable, {share:.1%} ± {margin:.1%}; "
            f"mean best score {fmean(scores):.2f}; "
            f"{1000 * fmean(seconds):.1f} ms a deal, slowest {1000 * max(seconds):.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    main()
