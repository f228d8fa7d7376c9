"""Positions with a move to find: a puzzle, a lesson's position, or a player's own mistake."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from golfengine.game.position import DRAW, Position
from golfengine.game.rules import Rules
from golfengine.solver.expected.advice import Adviser
from golfengine.solver.expected.lines import over, reason_for
from golfengine.solver.expected.reasons import Kind, Reason
from golfengine.solver.expected.view import View

LEVELS = range(1, 6)
# The ideas that lessons teach, in their order. `benchmarks.lessons` measures each.
IDEAS = (Kind.SHORT_RUN, Kind.BURIED, Kind.STRANDED, Kind.SPENT_LINK)

# Sealed courses draw their deals from 10^20, so none is among these.
_DEALS = 999_999
# With cards to turn, two that fit make three moves.
_UNTURNED = range(3, 8)
# A solve of this many states takes a few hundredths of a second.
_MOST_STATES = 1_000_000
# A stroke, and enough over that rounding cannot matter.
_CLEARLY = 1.02


@dataclass(frozen=True)
class Problem:
    """`line` leads to it. `runs` has the best plays up to the next turn, by their first move."""

    deal: int
    rules: str
    line: str
    answer: str
    losses: dict[str, float]
    runs: dict[str, str]
    exact: bool = True

    @cached_property
    def position(self) -> Position:
        return Position.deal(self.deal, self.rules).after(self.line)

    @cached_property
    def view(self) -> View:
        return View.of(self.position)

    @cached_property
    def longest(self) -> dict[str, str]:
        """The longest run that each move starts."""
        return {run.first: run.line for run in sorted(self.view.runs(), key=lambda r: len(r.line))}

    @property
    def tempting(self) -> str:
        """The wrong move that starts the longest run."""
        wrong = (move for move in self.losses if move != self.answer)
        return max(
            wrong, key=lambda m: (len(self.longest[m]), -self.losses[m]), default=self.answer
        )

    @property
    def margin(self) -> float:
        return min(loss for move, loss in self.losses.items() if move != self.answer)

    @property
    def level(self) -> int:
        """One, and one more for each thing that makes the answer harder to see."""
        shorter = len(self.runs[self.answer]) < len(self.longest[self.tempting])
        return 1 + sum(
            (shorter, len(self.losses) > 3, self.margin < 1.5, len(self.view.unturned) > 4)
        )

    def run(self, move: str) -> str:
        """How play goes on from a move: at its best if that is known, or else at its longest."""
        return self.runs.get(move, self.longest[move])

    def reason(self, move: str) -> Reason | None:
        return reason_for(self.view, move, self.losses[move], self.runs[self.answer])


def find_puzzle(chance: Random, rules: Rules, level: int | None = None) -> Problem:
    """One that has a reason to show, and that counting the longest run does not answer."""

    def wanted(problem: Problem) -> bool:
        longest, why = problem.longest, problem.reason(problem.tempting)
        obvious = len(longest[problem.answer]) > len(longest[problem.tempting])
        explained = why is not None and why.kind is not Kind.POSITION
        return explained and not obvious and level in (None, problem.level)

    return _find(chance, rules, wanted)


def find_lesson(chance: Random, rules: Rules, idea: Kind) -> Problem:
    """A choice of two cards, which the idea decides."""

    def wanted(problem: Problem) -> bool:
        why = problem.reason(problem.tempting)
        plain = len(problem.losses) == 3 and problem.answer != DRAW
        return plain and why is not None and why.kind is idea

    return _find(chance, rules, wanted)


def _find(chance: Random, rules: Rules, wanted: Callable[[Problem], bool]) -> Problem:
    while True:
        for problem in choices(chance, chance.randint(1, _DEALS), rules):
            if problem.margin >= _CLEARLY and wanted(problem):
                return problem


def choices(
    chance: Random, deal: int, rules: Rules, unturned: range = _UNTURNED
) -> Iterator[Problem]:
    """The late positions where two cards or more fit, along a line of any cards that fit."""
    position, line, adviser = Position.deal(deal, rules), "", Adviser()
    while not position.over and len(position.stock) >= unturned.start:
        choice = len(position.stock) in unturned and len(position.playable) > 1
        if choice and (view := View.of(position)).states <= _MOST_STATES:
            outlook = adviser.outlook(view)
            scores, best = outlook.moves(view), outlook.best(view)
            losses = {move: over(scores[best], score) for move, score in scores.items()}
            runs = {DRAW: ""} | {move: move + outlook.run(after) for move, after in view.plays()}
            yield Problem(deal, rules.value, line, best, losses, runs)
        line += str(chance.choice(position.playable)) if position.playable else DRAW
        position = position.after(line[-1])
