"""The club pro's mean score, on deals that were kept out of its tuning."""

from math import sqrt
from statistics import fmean, stdev

from benchmarks.cores import parser_with_jobs, timed_map
from golfengine import Position, Rules
from golfengine.solver.pro import pro_line


def pro_score(position: Position) -> int:
    return position.after(pro_line(position)).score


def main() -> None:
    parser = parser_with_jobs(__doc__)
    parser.add_argument("--first", type=int, default=500_001, help="tune on other deals than these")
    parser.add_argument("--deals", type=int, default=30)
    options = parser.parse_args()
    deals = range(options.first, options.first + options.deals)
    for rules in Rules:
        positions = (Position.deal(deal, rules) for deal in deals)
        scores, seconds = timed_map(pro_score, positions, options.jobs)
        margin = 1.96 * stdev(scores) / sqrt(len(scores))
        print(
            f"{rules}: {fmean(scores):.2f} ± {margin:.2f} a hole, "
            f"{fmean(score <= 0 for score in scores):.1%} cleared; "
            f"{fmean(seconds):.3f} s a hole, slowest {max(seconds):.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
