"""How long the course designer takes over every order it can be given."""

import random
from functools import partial
from itertools import product
from statistics import fmean

from benchmarks.cores import parser_with_jobs, timed_map
from golfengine import Rules
from golfengine.game.deals import MAX_DEAL
from golfengine.solver.designer import design_course
from golfengine.solver.ratings import Difficulty, course_rating


def design(
    rules: Rules, difficulty: Difficulty | None, clearable: bool, seed: int
) -> tuple[int, ...]:
    draw = partial(random.Random(seed).randint, 1, MAX_DEAL)
    return design_course(rules, draw, difficulty, clearable)


def main() -> None:
    parser = parser_with_jobs(__doc__)
    parser.add_argument("--courses", type=int, default=30, help="for each order")
    options = parser.parse_args()
    for rules, clearable, difficulty in product(Rules, (False, True), (None, *Difficulty)):
        order = partial(design, rules, difficulty, clearable)
        courses, seconds = timed_map(order, range(options.courses), options.jobs)
        print(
            f"{rules}, {difficulty or 'any'}{', clearable' if clearable else ''}: "
            f"{fmean(seconds):.3f} s, slowest {max(seconds):.3f} s; "
            f"mean rating {fmean(course_rating(deals, rules) for deals in courses):.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
