"""How often the fair-play note falls on honest programs, and on one that knows the stock.

Rounds are resampled from the analysed holes that `benchmarks.luck_holes` wrote. Every program
plays the same nine deals in a round, so the others are its field and share its stock.
"""

import argparse
import csv
import random
from collections import Counter, defaultdict, deque
from pathlib import Path
from statistics import fmean, stdev

import numpy as np

from golfengine import Rules
from golfengine.scoring.par import HOLES
from golfengine.solver.expected.evidence import (
    KINDNESS,
    ODDS,
    ROUNDS,
    Luck,
    beyond_the_field,
    too_lucky,
)

DATA = Path(__file__).with_name("luck_holes.csv")
CLEARABLE = DATA.with_name("luck_clearable.csv")
CHEAT = "solver"

Deal = dict[str, Luck]


def load(data: Path = DATA) -> list[Deal]:
    rows = list(csv.DictReader(data.open(encoding="utf-8")))
    deals: dict[str, Deal] = defaultdict(dict)
    for row in rows:
        deals[row["deal"]][row["program"]] = Luck(float(row["luck"]), float(row["variance"]))
    print(f"A hole, over {len(deals)} deals:")
    for program in next(iter(deals.values())):
        lost = fmean(float(row["lost"]) for row in rows if row["program"] == program)
        luck = [deal[program].total for deal in deals.values()]
        margin = 1.96 * stdev(luck) / len(luck) ** 0.5
        print(f"  {program}: lost {lost:.2f}, luck {fmean(luck):+.2f} ± {margin:.2f}")
    return list(deals.values())


def centred(deals: list[Deal]) -> list[Deal]:
    """Honest luck averages exactly zero. A sample's does not, and resampling repeats its error."""
    means = {name: fmean(deal[name].total for deal in deals) for name in deals[0]} | {CHEAT: 0}
    return [
        {name: Luck(luck.total - means[name], luck.variance) for name, luck in deal.items()}
        for deal in deals
    ]


def allowed_for(deals: list[Deal]) -> list[Deal]:
    """As a note weighs the holes of a course that was chosen to be clearable."""
    kind = KINDNESS[Rules.QUEENS]
    return [
        {name: Luck(luck.total + kind, luck.variance) for name, luck in deal.items()}
        for deal in deals
    ]


def play(deals: list[Deal], chance: random.Random, *, field: bool) -> Deal:
    nine = chance.choices(deals, k=HOLES)
    totals = {
        name: Luck(*map(sum, zip(*(deal[name] for deal in nine), strict=True))) for name in nine[0]
    }
    honest = {name: luck.total for name, luck in totals.items() if name != CHEAT and field}
    return {
        name: beyond_the_field(luck, [total for other, total in honest.items() if other != name])
        for name, luck in totals.items()
    }


def measure(deals: list[Deal], rounds: int, *, field: bool) -> None:
    chance = random.Random(14)
    played = [play(deals, chance, field=field) for _ in range(rounds)]
    honest = [name for name in deals[0] if name != CHEAT]
    flagged: Counter[str] = Counter()
    together = 0
    recent: deque[Deal] = deque(maxlen=ROUNDS)
    for round_ in played:
        recent.appendleft(round_)
        now = [name for name in honest if too_lucky([each[name] for each in recent])]
        flagged.update(now)
        together += len(now) > 1
    shares = ", ".join(f"{name} {500 * flagged[name] / rounds:.2f}" for name in honest)
    print(f"  flagged in 500 rounds (target under 1): {shares}")
    print(f"  two or more flagged together: {together} of {rounds} rounds")

    for past, after in ((0, "as a newcomer"), (ROUNDS, "after an honest past")):
        caught = []
        for first in range(0, rounds - 3 - past, 3 + past):
            record = [each["sampler"] for each in played[first : first + past]]
            flags = []
            for each in played[first + past : first + past + 3]:
                record.insert(0, each[CHEAT])
                flags.append(too_lucky(record))
            caught.append(any(flags))
        print(f"  the solver's line flagged within three rounds, {after}: {fmean(caught):.1%}")


def odds(deals: list[Deal], rounds: int = 4_000_000) -> None:
    """The table in `evidence.py`: one in how many tests, at worst over programs and rounds."""
    chance, hits = np.random.default_rng(14), np.ones(len(ODDS))
    for name in (name for name in deals[0] if name != CHEAT):
        holes = np.array([complex(*deal[name]) for deal in deals])
        played = sum(chance.choice(holes, rounds) for _ in range(HOLES))
        together = np.zeros(rounds, complex)
        for back in range(ROUNDS):
            together += np.roll(played, back)
            deviations = -together.real / np.sqrt(together.imag)
            hits = np.maximum(hits, [(deviations > each).sum() for each in ODDS])
    print(f"With no field, over {rounds} rounds of each program:")
    for beyond, count in zip(ODDS, hits, strict=True):
        print(f"  beyond {beyond} deviations: 1 in {float(f'{rounds / count:.1e}'):.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    parser.add_argument("--odds", action="store_true", help="measure the odds that a note gives")
    parser.add_argument("--clearable", action="store_true", help="on deals that can be cleared")
    options = parser.parse_args()
    deals = load(CLEARABLE if options.clearable else DATA)
    if options.odds:
        return odds(centred(deals))
    adjusted = (
        ("Allowed for", allowed_for(deals)) if options.clearable else ("Centred", centred(deals))
    )
    for name, sample in (adjusted, ("As sampled", deals)):
        for field in (True, False):
            print(f"{name}, {'in a field' if field else 'playing alone'}:")
            measure(sample, options.rounds, field=field)


if __name__ == "__main__":
    main()
