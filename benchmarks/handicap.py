"""Does the club handicap level three players of very different strength?

They meet every week of many seasons, each begun without handicaps. None sees the stock's order.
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
from golfengine.scoring.handicaps import differential, playing_handicap, work_out
from golfengine.scoring.par import HOLES
from golfengine.scoring.ranking import COUNTBACK, Key, countback_key, rank
from golfengine.solver.ratings import course_rating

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


def main() -> None:
    parser = parser_with_jobs(__doc__)
    parser.add_argument("--seasons", type=int, default=50)
    options = parser.parse_args()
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
