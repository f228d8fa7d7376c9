"""The mean and spread of course ratings: the measurement behind the frozen means."""

from collections import Counter
from functools import partial
from statistics import fmean, stdev

from benchmarks.cores import parser_with_jobs, timed_map
from golfengine import Rules
from golfengine.scoring.par import HOLES
from golfengine.solver.ratings import MEAN_RATING, Difficulty, course_rating, difficulty

FIRST_DEAL = 1_000_001


def main() -> None:
    parser = parser_with_jobs(__doc__)
    parser.add_argument("--courses", type=int, default=20_000)
    options = parser.parse_args()
    firsts = range(FIRST_DEAL, FIRST_DEAL + HOLES * options.courses, HOLES)
    courses = [range(first, first + HOLES) for first in firsts]
    for rules in Rules:
        ratings, seconds = timed_map(partial(course_rating, rules=rules), courses, options.jobs)
        bands = Counter(difficulty(rating, rules) for rating in ratings)
        shares = ", ".join(f"{bands[band] / len(ratings):.0%} {band}" for band in Difficulty)
        print(
            f"{rules}: mean {fmean(ratings):.2f} (frozen at {float(MEAN_RATING[rules])}), "
            f"standard deviation {stdev(ratings):.1f}; {shares}; "
            f"{1000 * fmean(seconds):.1f} ms a course",
            flush=True,
        )


if __name__ == "__main__":
    main()
