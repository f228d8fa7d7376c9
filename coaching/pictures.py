"""Cards drawn on a page: a mistake on its table, and the runs that two moves lead to."""

from typing import Any, NamedTuple

from django.utils.translation import pgettext

from coaching import wording
from coaching.holes import Moment
from golfengine import Position
from golfengine.game.cards import Card, rank
from golfengine.game.position import DRAW, PLAYS
from golfengine.solver.expected.reasons import Kind, Reason
from golfengine.solver.puzzles import Problem


class Mark(NamedTuple):
    """A word is wider than a card, so its `sign` stands there and the word goes below."""

    style: str
    label: str
    sign: str


def mistake(moment: Moment) -> dict[str, Any]:
    """The move played and the better one, with the rest of the better run numbered."""
    position, move = moment.position, moment.move
    marks, run = _marks(move.best, move.move), _taken(position, move.run)
    steps = {card: n for n, card in enumerate(run, start=1) if len(run) > 1}
    return {
        "columns": [
            {"move": n, "mark": marks.get(n), "cards": [_face(c, steps.get(c)) for c in cards]}
            for n, cards in zip(PLAYS, position.columns, strict=True)
        ],
        "waste": _face(position.waste),
        "stock": {"mark": marks.get(DRAW), "ranks": unturned(position)},
        "signs": [mark for each, mark in marks.items() if each in move.losses],
    }


def futures(problem: Problem, move: str, why: Reason | None) -> list[tuple[Mark, list[Any]]]:
    """Where there is no reason to give, the cards that each move takes before the next turn."""
    if why is None or why.kind is not Kind.POSITION:
        return []
    return [
        (mark, [_face(card) for card in _taken(problem.position, problem.run(each))])
        for each, mark in _marks(problem.answer, move).items()
    ]


def unturned(position: Position) -> list[tuple[str, str]]:
    """Each rank and its letter, sorted: anyone can tell which are left, but never their order."""
    letters = {
        "A": pgettext("court card letter", "A"),
        "T": "10",
        "J": pgettext("court card letter", "J"),
        "Q": pgettext("court card letter", "Q"),
        "K": pgettext("court card letter", "K"),
    }
    return [(card[0], letters.get(card[0], card[0])) for card in sorted(position.stock, key=rank)]


def _marks(better: str, played: str) -> dict[str, Mark]:
    return {
        better: Mark("better", pgettext("the move", "Better"), "✓"),
        played: Mark("worse", pgettext("the move", "Played"), "✗"),
    }


def _taken(position: Position, run: str) -> list[Card]:
    return [position.after(run[:n]).waste for n in range(1, len(run) + 1)]


def _face(card: Card, step: int | None = None) -> dict[str, Any]:
    return {"code": card, "name": wording.card_name(card), "step": step}
