"""A position drawn for a page, with moves marked on it or offered as buttons."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.utils.translation import pgettext

from coaching import wording
from coaching.holes import NEAR_ENOUGH, Moment
from golfengine.game.cards import Card, rank
from golfengine.game.position import DRAW, PLAYS

# The selector keeps a phone from drawing the suit as an emoji.
_SUITS = {"C": "♣\ufe0e", "D": "♦\ufe0e", "H": "♥\ufe0e", "S": "♠\ufe0e"}


class Mark(NamedTuple):
    """A word is wider than a card, so its `sign` stands there and the word goes below."""

    style: str = ""
    label: str = ""
    sign: str = ""


# By move.
Marks = dict[str, Mark]


def mistake(moment: Moment) -> dict[str, Any]:
    """The move played and the better one, with the rest of the better run numbered."""
    move = moment.move
    marks = {
        move.move: Mark("worse", pgettext("the move", "Played"), "✗"),
        move.best: Mark("better", pgettext("the move", "Better"), "✓"),
    }
    return _picture(moment, marks, run=move.run)


def puzzle(moment: Moment, tried: Collection[str] = ()) -> dict[str, Any]:
    """Every move as a button, and the cost of those already tried."""
    return _picture(moment, _costs(moment, tried), choices=moment.move.losses)


def solution(moment: Moment) -> dict[str, Any]:
    return _picture(moment, _costs(moment, moment.move.losses), run=moment.move.run)


def _costs(moment: Moment, moves: Collection[str]) -> Marks:
    return {
        move: Mark("better", pgettext("the move", "Best"), "✓")
        if move == moment.move.best
        else Mark("better" if loss < NEAR_ENOUGH else "worse", f"+{wording.strokes(loss)}")
        for move, loss in moment.move.losses.items()
        if move in moves
    }


def _picture(
    moment: Moment, marks: Marks, *, run: str = "", choices: Collection[str] = ()
) -> dict[str, Any]:
    position = moment.position
    steps = {position.after(run[:n]).waste: n for n in range(1, len(run) + 1) if len(run) > 1}

    def face(card: Card) -> dict[str, Any]:
        return {
            "rank": _rank(card),
            "suit": _SUITS[card[1]],
            "style": f"suit-{card[1].lower()}",
            "name": wording.card_name(card),
            "step": steps.get(card),
        }

    def pile(move: str) -> dict[str, Any]:
        return {"move": move, "offered": move in choices, **marks.get(move, Mark())._asdict()}

    return {
        "columns": [
            pile(move) | {"cards": list(map(face, cards))}
            for move, cards in zip(PLAYS, position.columns, strict=True)
        ],
        "waste": face(position.waste),
        "signs": [mark for move, mark in marks.items() if mark.sign and move in (*PLAYS, DRAW)],
        # Sorted: anyone can tell which cards are left, but never their order.
        "stock": pile(DRAW) | {"ranks": list(map(_rank, sorted(position.stock, key=rank)))},
    }


def _rank(card: Card) -> str:
    letters = {
        "A": pgettext("court card letter", "A"),
        "T": "10",
        "J": pgettext("court card letter", "J"),
        "Q": pgettext("court card letter", "Q"),
        "K": pgettext("court card letter", "K"),
    }
    return letters.get(card[0], card[0])
