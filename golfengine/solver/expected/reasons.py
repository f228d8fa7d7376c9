"""Why one move was better than another, as a fact that can be checked on the table.

A reason is true of the better run, and false of every run that the move played could start.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from golfengine.game.cards import KING
from golfengine.game.position import DRAW
from golfengine.game.round import FINISH
from golfengine.game.rules import Rules
from golfengine.solver.expected.view import View

# A column from 0, and the number of cards under this one.
Spot = tuple[int, int]


class Kind(StrEnum):
    PICKED_UP = "picked_up"  # with `count` cards unturned
    MISSED_RUN = "missed_run"  # turned, when the better run has `count` cards
    KING = "king"  # `card` ended the run, when the better one has `count` cards
    SHORT_RUN = "short_run"  # the better run has `count` cards, and this one `other` at most
    STRANDED = "stranded"  # the better run takes `card`, which goes on no unturned card
    BURIED = "buried"  # the better run takes `card` off `count` others
    SPENT_LINK = "spent_link"  # `count` table cards go on `card`; `other` of its rank are unturned
    FEWER_OPENINGS = "fewer_openings"  # `count` unturned cards give a play, against `other` at most
    POSITION = "position"  # no reason: only the two runs can be shown


@dataclass(frozen=True, slots=True)
class Reason:
    kind: Kind
    card: Spot | None = None
    count: int = 0
    other: int = 0


def explain(view: View, played: str, better: str) -> Reason:
    """For a move that lost something. `better` is the best plays up to the next turn."""
    if played == FINISH:
        return Reason(Kind.PICKED_UP, count=len(view.unturned))
    if played == DRAW:
        return Reason(Kind.MISSED_RUN, count=len(better))
    return next(_facts(view, played, better), Reason(Kind.POSITION))


def _facts(view: View, played: str, line: str) -> Iterator[Reason]:
    """The most telling first."""
    runs = list(view.runs())
    better = next(run for run in runs if run.line == line)
    own = [run for run in runs if run.first == played]
    spent, within_reach = own[0].cards[0], {card for run in own for card in run.cards}

    if len(line) > (longest := max(len(run.line) for run in own)):
        if spent.rank == KING and view.rules is Rules.STRICT:
            yield Reason(Kind.KING, spent[:2], len(line))
        yield Reason(Kind.SHORT_RUN, count=len(line), other=longest)
    if not any(view.out_of_reach(card.rank) for card in within_reach):
        stranded = (card for card in better.cards if view.out_of_reach(card.rank))
        yield from (Reason(Kind.STRANDED, card[:2]) for card in stranded)
    deepest = max(better.cards, key=lambda card: card.under, default=spent)
    if deepest.under > max(card.under for card in within_reach):
        yield Reason(Kind.BURIED, deepest[:2], deepest.under)
    if all(card.rank != spent.rank for card in better.cards):
        to_come = view.unturned.count(spent.rank)
        if better.end.waiting_for(spent.rank) > to_come:
            yield Reason(Kind.SPENT_LINK, spent[:2], view.waiting_for(spent.rank), to_come)
    if (openings := _openings(better.end)) > (most := max(_openings(run.end) for run in own)):
        yield Reason(Kind.FEWER_OPENINGS, count=openings, other=most)


def _openings(view: View) -> int:
    return sum(any(view.turn(card).plays()) for card in view.unturned)
