"""Where the strokes went on one hole, with hindsight. `solver.expected` judges without it."""

from dataclasses import dataclass

from golfengine.game.position import Position
from golfengine.game.round import FINISH
from golfengine.game.rules import Rules
from golfengine.solver.best import reachable, solve
from golfengine.solver.expected.advice import Adviser
from golfengine.solver.expected.field import Field


@dataclass(frozen=True, slots=True)
class Drop:
    """A move, or picking up, that made the best reachable score `cost` strokes worse.

    `at` counts the moves made before it. From there, `better` is a best line, knowing the stock,
    and `pro` is the pro's move, not knowing it: the drop is `foreseeable` if that is another move.
    """

    at: int
    played: str
    cost: int
    better: str
    pro: str
    foreseeable: bool


@dataclass(frozen=True, slots=True)
class HoleReview:
    """`reachable` is the best possible score at the deal, then after each move of the line."""

    reachable: tuple[int, ...]
    drops: tuple[Drop, ...]


def review_hole(deal: int, rules: Rules, line: str, field: Field | None = None) -> HoleReview:
    """Review a line without undos. The drops' costs add up to its score less the best possible."""
    start = Position.deal(deal, rules)
    scores = reachable(start, line)
    outcomes = (*scores[1:], start.after(line).score)
    adviser, drops = Adviser(field), []
    for at, (played, before, after) in enumerate(zip(line + FINISH, scores, outcomes, strict=True)):
        if after > before:
            position = start.after(line[:at])
            pro = adviser.move(position)
            drops.append(Drop(at, played, after - before, solve(position).line, pro, pro != played))
    return HoleReview(scores, tuple(drops))
