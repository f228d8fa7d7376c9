"""Why one move was better than another, as a fact that can be checked on the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from golfengine.game.cards import KING
from golfengine.game.position import DRAW
from golfengine.game.round import FINISH
from golfengine.game.rules import Rules
from golfengine.solver.expected.advice import Outlook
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
    FEWER_OPENINGS = "fewer_openings"  # `count` unturned cards would give a play, against `other`
    POSITION = "position"  # none of those


@dataclass(frozen=True, slots=True)
class Reason:
    kind: Kind
    card: Spot | None = None
    count: int = 0
    other: int = 0


def explain(view: View, played: str, outlook: Outlook) -> Reason:
    """For a move that lost something."""
    return next(_facts(view, played, outlook), Reason(Kind.POSITION))


def _facts(view: View, played: str, outlook: Outlook) -> Iterator[Reason]:
    """The most telling first."""
    if played == FINISH:
        yield Reason(Kind.PICKED_UP, count=len(view.unturned))
    after = dict(view.plays()).get(played)
    better, better_end = _follow(view, outlook.run(view))
    own, own_end = _follow(view, played + outlook.run(after) if after else "")
    longest = 1 + _longest(after) if after else 0
    gained = [spot for spot in better if spot not in own]

    def rank(spot: Spot) -> int:
        return view.columns[spot[0]][spot[1]]

    if played == DRAW and len(better) > 1:
        yield Reason(Kind.MISSED_RUN, count=len(better))
    if own and rank(own[0]) == KING and view.rules is Rules.STRICT and len(better) > 1:
        yield Reason(Kind.KING, own[0], len(better))
    if after and len(better) > longest:
        yield Reason(Kind.SHORT_RUN, count=len(better), other=longest)
    for spot in gained:
        reachable = any(view.rules.fits(rank(spot), card) for card in view.unturned)
        # It explains nothing if the move played takes as many of that rank.
        more = list(map(rank, better)).count(rank(spot)) > list(map(rank, own)).count(rank(spot))
        if view.unturned and more and not reachable:
            yield Reason(Kind.STRANDED, spot)
    deepest = max(gained, key=lambda spot: spot[1], default=None)
    if deepest and deepest[1] > max((spot[1] for spot in own if spot not in better), default=0):
        yield Reason(Kind.BURIED, deepest, deepest[1])
    if own and own[0] not in better:
        link = rank(own[0])
        needing = sum(view.rules.fits(card, link) for cards in own_end.columns for card in cards)
        if needing > view.unturned.count(link):
            on_table = sum(view.rules.fits(card, link) for cards in view.columns for card in cards)
            yield Reason(Kind.SPENT_LINK, own[0], on_table, view.unturned.count(link))
    if _openings(better_end) > _openings(own_end):
        yield Reason(Kind.FEWER_OPENINGS, count=_openings(better_end), other=_openings(own_end))
    if played == DRAW:
        yield Reason(Kind.MISSED_RUN, count=len(better))


def _follow(view: View, run: str) -> tuple[list[Spot], View]:
    spots = []
    for move in run:
        view, column = dict(view.plays())[move], int(move) - 1
        spots.append((column, len(view.columns[column])))
    return spots, view


def _longest(view: View) -> int:
    return max((1 + _longest(after) for _, after in view.plays()), default=0)


def _openings(view: View) -> int:
    return sum(any(view.turn(card).plays()) for card in view.unturned)
