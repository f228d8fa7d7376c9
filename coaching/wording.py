"""The review's sentences about one move."""

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from coaching.holes import Moment
from golfengine import Position
from golfengine.game.cards import Card
from golfengine.game.position import DRAW
from golfengine.game.round import FINISH
from golfengine.solver.expected.reasons import Kind, Reason
from golfengine.solver.puzzles import Problem

KINDS = {
    Kind.PICKED_UP: gettext_lazy("Picking up too soon"),
    Kind.MISSED_RUN: gettext_lazy("Turning the stock with a play on offer"),
    Kind.KING: gettext_lazy("Playing a King too soon"),
    Kind.SHORT_RUN: gettext_lazy("Missing a longer run"),
    Kind.STRANDED: gettext_lazy("Leaving a card that the stock cannot reach"),
    Kind.BURIED: gettext_lazy("Leaving cards buried"),
    Kind.SPENT_LINK: gettext_lazy("Spending a card that others needed"),
    Kind.FEWER_OPENINGS: gettext_lazy("Leaving few plays for the next card"),
    Kind.POSITION: gettext_lazy("Finer points of position"),
}


def card_name(card: Card) -> str:
    ranks = {
        "A": pgettext("rank", "Ace"),
        "T": "10",
        "J": pgettext("rank", "Jack"),
        "Q": pgettext("rank", "Queen"),
        "K": pgettext("rank", "King"),
    }
    suits = {
        "C": _("%(rank)s of clubs"),
        "D": _("%(rank)s of diamonds"),
        "H": _("%(rank)s of hearts"),
        "S": _("%(rank)s of spades"),
    }
    return suits[card[1]] % {"rank": ranks.get(card[0], card[0])}


def end_card(position: Position, move: str) -> str:
    return card_name(position.columns[int(move) - 1][-1])


def strokes(figure: float) -> str:
    return floatformat(figure, 1)


def cost(problem: Problem, move: str) -> str:
    sentence = _("That costs %(loss)s.") if problem.exact else _("That costs about %(loss)s.")
    return sentence % {"loss": strokes(problem.losses[move])}


def better(problem: Problem) -> str:
    if problem.answer == DRAW:
        return _("Turning the stock was better.")
    return _("The %(card)s was better.") % {"card": end_card(problem.position, problem.answer)}


def verdict(moment: Moment) -> str:
    """For a replay, which has just shown the move. Empty when there was no choice."""
    move = moment.move
    if move.move == FINISH:
        return _("Picking up here cost %(loss)s.") % {"loss": strokes(move.loss)}
    if move.reason:
        return f"{cost(moment.problem, move.move)} {better(moment.problem)}"
    return _("Nothing lost.") if len(move.losses) > 1 else ""


def reason(problem: Problem, why: Reason | None) -> str:
    """To follow a sentence about the answer. Empty when there is no reason to give."""
    if why is None:
        return ""
    card = card_name(problem.position.columns[why.card[0]][why.card[1]]) if why.card else ""
    just_named = problem.answer != DRAW and card == end_card(problem.position, problem.answer)
    sentence = _reason(why.kind, why.count, why.other, just_named=just_named)
    return sentence % {"card": card, "count": why.count, "other": why.other}


def _reason(kind: Kind, count: int, other: int, *, just_named: bool) -> str:
    match kind:
        case Kind.PICKED_UP if count:
            return ngettext(
                "There was still %(count)s card to turn.",
                "There were still %(count)s cards to turn.",
                count,
            )
        case Kind.PICKED_UP:
            return _("A card still fitted.")
        case Kind.MISSED_RUN if count == 1:
            return _("It was a card off the table, at no cost in stock.")
        case Kind.MISSED_RUN:
            return _("It starts a run of %(count)s.")
        case Kind.KING:
            return _("Nothing goes on the %(card)s, so it ended what could be a run of %(count)s.")
        case Kind.SHORT_RUN:
            return _("It starts a run of %(count)s. The move played makes %(other)s at most.")
        case Kind.STRANDED if just_named:
            return _("Nothing left in the stock can reach it.")
        case Kind.BURIED if just_named:
            return ngettext(
                "It has %(count)s card buried under it.",
                "It has %(count)s cards buried under it.",
                count,
            )
        case Kind.STRANDED:
            return _("That way takes the %(card)s, which goes on nothing left in the stock.")
        case Kind.BURIED:
            return ngettext(
                "That way takes the %(card)s, which has %(count)s card buried under it.",
                "That way takes the %(card)s, which has %(count)s cards buried under it.",
                count,
            )
        case Kind.SPENT_LINK if not other:
            return ngettext(
                "The %(card)s was worth keeping: %(count)s card on the table goes on it, "
                "and the stock has no more of its rank.",
                "The %(card)s was worth keeping: %(count)s cards on the table go on it, "
                "and the stock has no more of its rank.",
                count,
            )
        case Kind.SPENT_LINK:
            return ngettext(
                "The %(card)s was worth keeping: %(count)s card on the table goes on it, "
                "and the stock has only %(other)s of its rank.",
                "The %(card)s was worth keeping: %(count)s cards on the table go on it, "
                "and the stock has only %(other)s of its rank.",
                count,
            )
        case Kind.FEWER_OPENINGS:
            return ngettext(
                "That way %(count)s of the stock’s cards gives a play next, against %(other)s.",
                "That way %(count)s of the stock’s cards give a play next, against %(other)s.",
                count,
            )
        case Kind.POSITION:
            return ""
