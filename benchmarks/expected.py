"""The analysis against exact expected scores: its accuracy, its CPU time and its memory."""

import argparse
import json
import resource
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.cores import timed
from golfengine import Position
from golfengine.solver.expected import solving
from golfengine.solver.expected.lines import Analysis, analyse

EXACT = Path(__file__).parent.parent / "tests" / "data" / "expected-scores.jsonl"


def analyse_alone(row: dict[str, Any]) -> Analysis:
    """With nothing left over from another line of the same deal."""
    solving.estimate.cache_clear()
    return analyse(Position.deal(int(row["deal"]), row["rules"]), row["line"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=EXACT)
    parser.add_argument("--lines", type=int, default=60, help="how many of the file's lines (60)")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.file.read_text().splitlines()][: options.lines]
    errors: dict[bool, list[list[float]]] = {True: [], False: []}
    lost_errors, given_away, seconds = [], [], []
    for row in rows:
        found, took = timed(analyse_alone, row)
        seconds.append(took)
        truths = [
            {move: score - min(scores.values()) for move, score in scores.items()}
            for scores in row["expected"]
        ]
        steps = list(zip(found.moves, truths, strict=True))
        for move, truth in steps:
            if len(truth) > 1:
                errors[move.exact].append([abs(move.losses[m] - truth[m]) for m in truth])
        if row["player"] == "best":
            given_away.append(sum(truth[move.best] for move, truth in steps))
        else:
            lost_errors.append(abs(found.lost - sum(truth[move.move] for move, truth in steps)))

    exact, estimated = errors[True], errors[False]
    choices = len(exact) + len(estimated)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{len(rows)} lines, {choices} choices")
    for name, figure, target in [
        ("share of choices that are exact", len(exact) / choices, "at least 0.5"),
        ("largest error of an exact loss", max(map(max, exact)), 0.02),
        ("mean error of an estimated loss", fmean(e for each in estimated for e in each), 0.25),
        ("mean error of a loose line's strokes lost", fmean(lost_errors), 0.75),
        ("strokes a hole that the advice gives away", fmean(given_away), 0.25),
        ("seconds of CPU a hole", fmean(seconds), 1.5),
    ]:
        print(f"{name}: {figure:.3f} (target {target})")
    print(f"slowest hole: {max(seconds):.2f} s; peak memory: {megabytes:.0f} MB (target 400)")


if __name__ == "__main__":
    main()
