"""Do a club's handicaps, and a group's strokes, level three players of different strength?

They meet every week of many seasons, each begun without handicaps. None sees the stock's order.
With `--groups` they play three clearable holes a day, resampled from a pool of deals.
"""

import random
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean

from benchmarks.cores import parser_with_jobs, timed_map
from benchmarks.sampler import sampled_line
from golfengine import Position, Rules
from golfengine.game.deals import MAX_DEAL
from golfengine.game.position import DRAW
from golfengine.scoring import strokes
from golfengine.scoring.handicaps import differential, playing_handicap, work_out
from golfengine.scoring.par import HOLES, SHORT_HOLES
from golfengine.scoring.ranking import COUNTBACK, Key, countback_key, rank
from golfengine.solver.best import best_score
from golfengine.solver.ratings import course_rating, hole_rating

RULES = Rules.QUEENS
WEEKS = 20
PLAYERS = ("random", "careful", "strong")
# The pro's method on a small budget: four runs, each over thirty shuffles.
STRONG_HEATS = ((4, 30),)


@dataclass(frozen=True)
class Event:
    cards: dict[str, list[int]]
    playing: dict[str, int]


def play_at_random(position: Position, chance: random.Random) -> int:
    while not position.over:
        fitting = position.playable
        if fitting:
            position = position.play(fitting[int(chance.random() * len(fitting))])
        else:
            position = position.draw()
    return position.score


def longest_run(position: Position) -> str:
    runs = (f"{column}{longest_run(position.play(column))}" for column in position.playable)
    return max(runs, key=len, default="")


def play_carefully(position: Position) -> int:
    while not position.over:
        position = position.after(longest_run(position) or DRAW)
    return position.score


def play_season(seed: int) -> list[Event]:
    """The events in which all three held a handicap."""
    chance = random.Random(seed)
    records: dict[str, list[Fraction]] = {player: [] for player in PLAYERS}
    events = []
    for _ in range(WEEKS):
        deals = [chance.randint(1, MAX_DEAL) for _ in range(HOLES)]
        holes = [Position.deal(deal, RULES) for deal in deals]
        cards = {
            "random": [play_at_random(hole, chance) for hole in holes],
            "careful": [play_carefully(hole) for hole in holes],
            "strong": [hole.after(sampled_line(hole, STRONG_HEATS)).score for hole in holes],
        }
        playing = {
            player: playing_handicap(handicap.value)
            for player, record in records.items()
            if (handicap := work_out(record))
        }
        if len(playing) == len(PLAYERS):
            events.append(Event(cards, playing))
        rating = course_rating(deals, RULES)
        for player, card in cards.items():
            records[player].append(differential(sum(card), rating, RULES))
    return events


def wins(event: Event, net: bool) -> dict[str, Fraction]:
    """One win, shared if the countback cannot part the leaders."""

    def key(player: str) -> Key:
        handicap = event.playing[player] if net else 0
        steps = zip(countback_key(event.cards[player]), (HOLES, *COUNTBACK.values()), strict=True)
        return tuple(gross - Fraction(handicap * holes, HOLES) for gross, holes in steps)

    winners = [place.entry for place in rank(PLAYERS, key) if place.position == 1]
    return dict.fromkeys(winners, Fraction(1, len(winners)))


def clearable_hole(seed: int) -> dict[str, float]:
    """Each player's score on it, what picking up at once would score, and its rating."""
    chance = random.Random(seed)
    while best_score(hole := Position.deal(deal := chance.randint(1, MAX_DEAL), RULES)) > 0:
        pass
    return {
        "random": play_at_random(hole, chance),
        "careful": play_carefully(hole),
        "strong": hole.after(sampled_line(hole, STRONG_HEATS)).score,
        "picked up": hole.score,
        "rating": float(hole_rating(deal, RULES)),
    }


def weeks_won(
    pool: list[dict[str, float]], weeks: int, *, level: bool = False, cheat: str = "", bad: int = 0
) -> dict[str, float]:
    """Each player's share, ties being split. `cheat` picks up on `bad` days in every ten."""
    chance, won = random.Random(23), dict.fromkeys(PLAYERS, 0.0)
    records: dict[str, list[float]] = {player: [] for player in PLAYERS}
    for week in range(weeks):
        points: dict[str, list[float]] = {player: [] for player in PLAYERS}
        for day in range(7 * week, 7 * week + 7):
            holes = chance.choices(pool, k=SHORT_HOLES)
            given, nets = {} if level else strokes.given(records, SHORT_HOLES), {}
            for player in PLAYERS:
                # Spread evenly, so that as few as possible of a week's best five are spoilt.
                on_purpose = player == cheat and day * bad % 10 < bad
                total = int(sum(hole["picked up" if on_purpose else player] for hole in holes))
                records[player].append(total - sum(hole["rating"] for hole in holes))
                nets[player] = total - given.get(player, 0)
            earned = strokes.points_for(list(nets.values()))
            for player in PLAYERS:
                points[player].append(earned[nets[player]])
        totals = {player: sum(sorted(own)[-strokes.BEST_DAYS :]) for player, own in points.items()}
        winners = [player for player in PLAYERS if totals[player] == max(totals.values())]
        for player in winners:
            won[player] += 1 / len(winners) / weeks
    return won


def measure_groups(deals: int, weeks: int, jobs: int) -> None:
    pool, seconds = timed_map(clearable_hole, range(1, deals + 1), jobs)
    print(f"{weeks} weeks from {deals} clearable {RULES} deals, {sum(seconds):.0f} s of CPU")
    level, fair = weeks_won(pool, weeks, level=True), weeks_won(pool, weeks)
    for player in PLAYERS:
        cheating = (weeks_won(pool, weeks, cheat=player, bad=bad)[player] for bad in range(1, 8))
        print(
            f"{player}: mean day {SHORT_HOLES * fmean(hole[player] for hole in pool):.1f}, "
            f"wins {level[player]:.1%} level and {fair[player]:.1%} with strokes; "
            f"picking up on 1 to 7 days in ten, {', '.join(f'{won:.1%}' for won in cheating)}"
        )


def main() -> None:
    parser = parser_with_jobs(__doc__)
    parser.add_argument("--seasons", type=int, default=50)
    parser.add_argument("--groups", action="store_true")
    parser.add_argument("--deals", type=int, default=900, help="for --groups")
    parser.add_argument("--weeks", type=int, default=3000, help="for --groups")
    options = parser.parse_args()
    if options.groups:
        measure_groups(options.deals, options.weeks, options.jobs)
        return
    seasons, seconds = timed_map(play_season, range(1, options.seasons + 1), options.jobs)
    events = [event for season in seasons for event in season]
    print(f"{len(events)} events in {len(seasons)} {RULES} seasons, {sum(seconds):.0f} s of CPU")
    for player in PLAYERS:
        gross, net = (
            fmean(wins(event, net).get(player, 0) for event in events) for net in (False, True)
        )
        print(
            f"{player}: mean round {fmean(sum(event.cards[player]) for event in events):.1f}, "
            f"mean playing handicap {fmean(event.playing[player] for event in events):.1f}, "
            f"wins {gross:.1%} gross and {net:.1%} net"
        )


if __name__ == "__main__":
    main()
