"""A finished hole with its analysis, and the moments in it that a review points to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from django.utils.translation import gettext as _

from analysis import findings
from analysis.jobs import Question, as_analysis
from analysis.queue import Asker
from common.errors import NotFound
from courses.models import Scorecard
from golfengine import Position
from golfengine.game.hand import REDO, UNDO
from golfengine.game.position import DRAW, PLAYS
from golfengine.solver.expected.lines import Analysis, Move
from golfengine.solver.puzzles import Problem

# A move that loses less is not worth a picture, and counts as finding the best.
NEAR_ENOUGH = 0.25
MOMENTS_SHOWN = 3


@dataclass(frozen=True)
class Hole:
    """`line` is the moves that stood. `analysis` is None until it has been worked out."""

    number: int
    deal: int
    rules: str
    line: str
    took_back_a_turn: bool = False
    analysis: Analysis | None = None

    @cached_property
    def start(self) -> Position:
        return Position.deal(self.deal, self.rules)

    def question(self, kind: Literal["analysis", "review"]) -> Question:
        return Question(kind, self.deal, self.rules, self.line)

    @property
    def best_question(self) -> Question:
        return Question("best", self.deal, self.rules)

    @property
    def moments(self) -> list["Moment"]:
        moves = (*self.analysis.moves, self.analysis.pickup) if self.analysis else ()
        return [Moment(self, at, move) for at, move in enumerate(moves) if move]

    def problem(self, at: int) -> Problem | None:
        """The choice after `at` moves, once the hole has been analysed."""
        if self.analysis is None:
            return None
        if at >= len(moments := self.moments):
            raise NotFound(_("This hole has no such move."))
        return moments[at].problem


@dataclass(frozen=True)
class Moment:
    """A judged move, made after `at` others."""

    hole: Hole
    at: int
    move: Move

    @property
    def number(self) -> int:
        """As every page counts it: from 1, along the moves that stood."""
        return self.at + 1

    @cached_property
    def position(self) -> Position:
        return self.hole.start.after(self.hole.line[: self.at])

    @cached_property
    def problem(self) -> Problem:
        hole, move, runs = self.hole, self.move, {}
        if move.move in PLAYS:
            following = hole.moments[self.number : self.number + 1]
            runs[move.move] = move.move + "".join(each.move.run for each in following)
        runs[move.best] = move.run
        line = hole.line[: self.at]
        return Problem(hole.deal, hole.rules, line, move.best, move.losses, runs, move.exact)


def holes_of(card: Scorecard) -> list[Hole]:
    course = card.competition.course
    return [
        Hole(number, deal, course.rules, *_what_stood(actions))
        for number, (deal, actions) in enumerate(zip(course.deals, card.hole_logs, strict=False), 1)
    ]


def hole_of(card: Scorecard, number: int) -> Hole:
    if not 1 <= number <= len(holes := holes_of(card)):
        raise NotFound(_("That hole has not been finished."))
    return holes[number - 1]


def analysed(holes: Sequence[Hole], asker: Asker) -> list[Hole]:
    """The same holes, with whichever analyses are ready. The rest are asked for."""
    known = findings.ask([hole.question("analysis") for hole in holes], asker)
    return [
        replace(hole, analysis=as_analysis(kept, hole.start))
        if (kept := known.get(hole.question("analysis")))
        else hole
        for hole in holes
    ]


def costliest(holes: Iterable[Hole]) -> list[Moment]:
    moments = [each for hole in holes for each in hole.moments if each.move.loss >= NEAR_ENOUGH]
    return sorted(moments, key=lambda moment: -moment.move.loss)[:MOMENTS_SHOWN]


def _what_stood(actions: str) -> tuple[str, bool]:
    """The line, and whether a turn was undone. Stored actions are legal, so no cards are needed."""
    line, undone, took_back_a_turn = "", "", False
    for action in actions:
        if action == UNDO:
            took_back_a_turn |= line[-1] == DRAW
            line, undone = line[:-1], line[-1] + undone
        elif action == REDO:
            line, undone = line + undone[0], undone[1:]
        else:
            line, undone = line + action, ""
    return line, took_back_a_turn
