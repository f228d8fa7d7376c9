"""The CPU of reviewing a whole field's rounds of a course, beside one round's in another checkout.

Each side runs in a fresh process of its own, a hole at a time in turn, so that other load on the
machine falls on both. It fails unless the field's figures are the other checkout's.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import tables
from benchmarks.luck_holes import line_of, longest_run
from benchmarks.sampler import sampled_line
from golfengine import Position, Rules

ROOT = Path(__file__).resolve().parent.parent

# What a worker does, which is the same call in every checkout. Loading NumPy is left out.
WORK = """
import json, pathlib, resource, sys, time
import numpy
from analysis.jobs import Question, answer

deal, rules, lines, file = json.load(sys.stdin)
solved = [pathlib.Path(file)] if file else []
questions = [Question("field", deal, rules)] if file else []
seconds, answers = [], []
for question in questions + [Question("analysis", deal, rules, line) for line in lines]:
    started = time.process_time()
    while not (found := answer(question, *solved)):
        pass  # A field is solved a little at a time.
    answers.append(found)
    seconds.append(time.process_time() - started)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([seconds, answers[-len(lines):], peak]))
"""


class Work(NamedTuple):
    seconds: list[float]
    answers: list[Any]
    kilobytes: int

    @property
    def figures(self) -> list[Any]:
        """Without the reasons, which are found afresh whenever an answer is read."""
        return [
            (totals, [move[:6] + move[7:] for move in moves]) for *totals, moves, _ in self.answers
        ]


def work(checkout: Path, deal: int, rules: Rules, lines: list[str], file: str = "") -> Work:
    given = json.dumps([deal, rules, lines, file])
    output = subprocess.check_output(
        [sys.executable, "-c", WORK], input=given, text=True, cwd=checkout
    )
    return Work(*json.loads(output))


def lines_of(start: Position, players: int) -> list[str]:
    """All different: by turns loose, keen on long runs, and strong with a few slips."""
    chance, lines = random.Random(players), dict[str, None]()

    def loose(now: Position) -> int:
        return chance.choice(now.playable)

    def keen(now: Position) -> int:
        return (
            max(now.playable, key=partial(longest_run, now))
            if chance.random() < 0.8
            else loose(now)
        )

    def strong() -> str:
        opening = line_of(keen, start)[: chance.randrange(15)]
        return opening + sampled_line(start.after(opening), heats=((4, 8),))

    styles = cycle([partial(line_of, loose, start), partial(line_of, keen, start), strong])
    while len(lines) < players:
        lines[next(styles)()] = None
    return list(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkout", type=Path, default=ROOT, help="to compare with (this one)")
    parser.add_argument("--holes", type=int, default=9, help="about 8 s of CPU each (9)")
    parser.add_argument("--players", type=int, default=40, help="in the field (40)")
    parser.add_argument("--alone", type=int, default=3, help="of them, to time on their own (3)")
    parser.add_argument("--rules", nargs="+", type=Rules, choices=Rules, default=[Rules.QUEENS])
    parser.add_argument("--first", type=int, default=900_001, help="the first deal (900001)")
    options = parser.parse_args()
    tables.heading(
        f"Seconds of CPU to review {options.holes} holes, beside {options.checkout}",
        *("rules", "one round there", "one here", f"{options.players} here", "× one there"),
        *("solving", "a round after that", "pays from", "peak MB", "MB kept a hole"),
    )
    for rules in options.rules:
        tables.row(rules, *_measure(options, rules))


def _measure(options: argparse.Namespace, rules: Rules) -> list[str]:
    there = here = solving = reading = 0.0
    kilobytes, unshared = 0, [0.0] * options.players
    with tempfile.TemporaryDirectory() as folder:
        for deal in range(options.first, options.first + options.holes):
            lines = lines_of(Position.deal(deal, rules), options.players)
            field = work(ROOT, deal, rules, lines, f"{folder}/{deal}")
            solving, reading = solving + field.seconds[0], reading + sum(field.seconds[1:])
            kilobytes = max(kilobytes, field.kilobytes)
            for line, figures in zip(lines[: options.alone], field.figures, strict=False):
                theirs = work(options.checkout, deal, rules, [line])
                assert theirs.figures == [figures], (deal, line)
                there += theirs.seconds[0] / options.alone
            # Without a field, later lines still share the first one's opening estimates.
            first, *later = work(ROOT, deal, rules, lines[: options.alone]).seconds
            here += first
            unshared = [
                s + first + n * sum(later) / max(1, len(later)) for n, s in enumerate(unshared)
            ]
        megabytes = sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6
    each = reading / options.players
    pays = next((n for n, cost in enumerate(unshared, 1) if cost > solving + n * each), None)
    return [
        *(f"{seconds:.1f}" for seconds in (there, here, solving + reading)),
        *(f"{(solving + reading) / there:.1f}", f"{solving:.1f}", f"{each:.2f}"),
        *(
            f"{pays or 'more'} players",
            f"{kilobytes / 1024:.0f}",
            f"{megabytes / options.holes:.1f}",
        ),
    ]


if __name__ == "__main__":
    main()
