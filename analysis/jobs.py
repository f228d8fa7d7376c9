"""What runs in the worker processes. Nothing here imports Django, so they start quickly."""

import multiprocessing
import os
import secrets
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, astuple
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple

from analysis import fields
from golfengine import Position, Rules, best_score
from golfengine.game.deals import MAX_DEAL
from golfengine.game.round import FINISH
from golfengine.review import review_hole
from golfengine.solver.expected.lines import Analysis, Move, analyse, reason_for
from golfengine.solver.expected.reasons import Kind
from golfengine.solver.expected.view import View
from golfengine.solver.pro import pro_line
from golfengine.solver.puzzles import find_lesson, find_puzzle
from golfengine.solver.rivals import RIVALS

# Raise a kind's version whenever its answers change, so that those already kept are not served.
VERSIONS = {
    "best": 1,
    "pro": 2,
    "review": 2,
    "analysis": 1,
    "rival": 1,
    "puzzle": 1,
    "lesson": 1,
    "field": 1,
}


class Question(NamedTuple):
    """`review` uses the stock's order. `analysis` uses only the cards that the line turned.

    For a `puzzle` or a `lesson`, `deal` seeds the search. A lesson's `line` is its idea.
    A `field` has the deal solved for everyone, which makes other answers quick. Its answer is
    whether that is done: if not, it is asked again with a `level`.
    """

    kind: Literal["best", "pro", "review", "analysis", "rival", "puzzle", "lesson", "field"]
    deal: int
    rules: str
    line: str = ""
    level: int | None = None

    @property
    def field(self) -> "Question | None":
        """Its deal's, if that has a bearing on it."""
        helped = self.kind in ("pro", "review", "analysis", "field")
        return Question("field", self.deal, self.rules) if helped else None

    def __str__(self) -> str:
        return f"{prefix(self.kind)}{self.deal}:{self.rules}:{self.level or self.line}"


def prefix(kind: str) -> str:
    return f"{kind}:" if VERSIONS[kind] == 1 else f"{kind}.{VERSIONS[kind]}:"


def answer(question: Question, solved: Path | None = None) -> Any:
    """`solved` is where the deal's field is kept, if it has been solved."""
    if question.kind in ("puzzle", "lesson"):
        chance, rules = Random(str(question)), Rules(question.rules)
        if question.kind == "puzzle":
            return asdict(find_puzzle(chance, rules, question.level))
        return asdict(find_lesson(chance, rules, Kind(question.line)))
    position = Position.deal(question.deal, question.rules)
    if question.kind == "best":
        return best_score(position)
    if question.kind == "field":
        assert solved
        return fields.solve(position, solved, resuming=bool(question.level))
    field = fields.read(position, solved) if solved else None
    if question.kind == "pro":
        return position.after(pro_line(position, field)).score
    if question.level:
        return RIVALS[question.level].line(position)
    if question.kind == "analysis":
        # Without its field names it is a third of the size, and one is kept for every hole played.
        return astuple(analyse(position, question.line, field))
    return asdict(review_hole(question.deal, Rules(question.rules), question.line, field))


def as_analysis(kept: list[Any], position: Position) -> Analysis:
    """The answer to an `analysis` question, once it has been through JSON.

    Its reasons are found afresh, since those that earlier releases kept were not always true.
    """

    def as_move(fields: list[Any]) -> Move:
        nonlocal position
        move, best, loss, losses, exact, run, _, luck, variance = fields
        reason = reason_for(View.of(position), move, loss, run) if loss else None
        position = position.after(move.replace(FINISH, ""))
        return Move(move, best, loss, losses, exact, run, reason, luck, variance)

    score, lost, luck, variance, moves, pickup = kept
    return Analysis(
        score, lost, luck, variance, tuple(map(as_move, moves)), pickup and as_move(pickup)
    )


def any_deal() -> int:
    """From the whole range, since a short number could be found from the visible cards."""
    return 1 + secrets.randbelow(MAX_DEAL)


def short_deal() -> int:
    """Short enough to read out."""
    return 1 + secrets.randbelow(999_999)


@contextmanager
def starting_workers() -> Iterator[None]:
    """Holds Ctrl-C back from processes started inside, which cannot ignore it until they are up."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def prepare_worker(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
