"""Analyses holes played by five programs, for `benchmarks.luck` to resample. Slow: 6 s a deal.

python -m benchmarks.luck_holes > benchmarks/luck_holes.csv
With `--clearable --first 800001 --deals 36` it writes what is in luck_clearable.csv.
"""

import argparse
import csv
import random
import sys
from collections.abc import Callable
from functools import partial
from itertools import count, cycle, islice

from benchmarks.sampler import sampled_line
from golfengine import Position, Rules, solve
from golfengine.solver.best import best_score
from golfengine.solver.expected.lines import analyse
from golfengine.solver.pro import pro_line


def line_of(choose: Callable[[Position], int], position: Position) -> str:
    line = ""
    while not position.over:
        line += str(choose(position)) if position.playable else "d"
        position = position.after(line[-1])
    return line


def longest_run(position: Position, column: int) -> int:
    after = position.play(column)
    return 1 + max((longest_run(after, following) for following in after.playable), default=0)


def lines(start: Position, chance: random.Random) -> dict[str, str]:
    return {
        "random": line_of(lambda now: chance.choice(now.playable), start),
        "longest run": line_of(lambda now: max(now.playable, key=partial(longest_run, now)), start),
        "sampler": sampled_line(start),
        "pro": pro_line(start),
        "solver": solve(start).line,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=700_001)
    parser.add_argument("--deals", type=int, default=240)
    parser.add_argument("--clearable", action="store_true", help="only those, under queens rules")
    options = parser.parse_args()
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["deal", "rules", "program", "score", "lost", "luck", "variance"])
    deals = zip(count(options.first), cycle([Rules.QUEENS] if options.clearable else Rules))
    wanted = (d for d in deals if not options.clearable or best_score(Position.deal(*d)) <= 0)
    for deal, rules in islice(wanted, options.deals):
        start = Position.deal(deal, rules)
        for program, line in lines(start, random.Random(deal)).items():
            hole = analyse(start, line)
            out.writerow([deal, rules, program, hole.score, hole.lost, hole.luck, hole.variance])
        sys.stdout.flush()


if __name__ == "__main__":
    main()
