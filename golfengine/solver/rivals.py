"""Five computer rivals. Each has one idea more than the last, and is handed only a `View`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from golfengine.game.cards import ACE, KING
from golfengine.game.position import DRAW, Position
from golfengine.phrases import gettext_noop
from golfengine.solver.expected.advice import Adviser
from golfengine.solver.expected.view import Run, View

# These two were fitted to the targets in `benchmarks.rivals`, on deals 700001-700800.
_KING_OR_ACE = 5
_PLANS_FROM = 10

# The plays to make before the next turn of the stock.
Style = Callable[[View], str]


@dataclass(frozen=True, slots=True)
class Rival:
    name: str
    summary: str
    # Makes a style for one hand, which may keep its working from one turn to the next.
    style: Callable[[], Style]

    def line(self, position: Position) -> str:
        """Its moves from here until the hand is over."""
        style, line = self.style(), ""
        while not position.over:
            run = style(View.of(position)) if position.playable else ""
            position = position.after(run)
            line += run
            if not position.over:
                position, line = position.draw(), line + DRAW
        return line


def _any_that_fits(view: View) -> str:
    if not (plays := list(view.plays())):
        return ""
    move, after = plays[_toss(view, len(plays))]
    return move + _any_that_fits(after)


def _longest_run(view: View) -> str:
    runs = [run.line for run in view.whole_runs()]
    most = max(map(len, runs))
    longest = [line for line in runs if len(line) == most]
    return longest[_toss(view, len(longest))]


def _best_set_up(view: View) -> str:
    """Judges a run by what the next one would leave, over every card that could be turned."""

    @cache
    def least_left(view: View) -> int:
        return min([least_left(after) for _, after in view.plays()] or [_burden(view)])

    def after_a_turn(run: Run) -> int:
        return sum(least_left(run.end._replace(waste=card)) for card in view.unturned)

    return min(view.whole_runs(), key=after_a_turn).line if view.unturned else _longest_run(view)


def _counting(adviser: Adviser, view: View) -> str:
    return _planned(adviser, view) if len(view.unturned) <= _PLANS_FROM else _best_set_up(view)


def _planned(adviser: Adviser, view: View) -> str:
    return adviser.outlook(view).run(view)


def _burden(view: View) -> int:
    """Tall columns weigh most, and so do the two ranks that have only one neighbour."""
    return sum(
        len(cards) ** 2 + _KING_OR_ACE * (cards.count(KING) + cards.count(ACE))
        for cards in view.columns
    )


def _toss(view: View, choices: int) -> int:
    """As good as a coin, and the same every time."""
    return (view.waste + sum(view.heights)) % choices


RIVALS = {
    1: Rival(
        gettext_noop("Hasty"),
        gettext_noop("Plays any card that fits, without looking ahead."),
        lambda: _any_that_fits,
    ),
    2: Rival(
        gettext_noop("Runner"),
        gettext_noop("Always plays the longest run of cards."),
        lambda: _longest_run,
    ),
    3: Rival(
        gettext_noop("Scout"),
        gettext_noop("Sets up the next run, and digs out Kings, Aces and tall columns."),
        lambda: _best_set_up,
    ),
    4: Rival(
        gettext_noop("Counter"),
        gettext_noop("Counts the cards still to come, and plans the finish around them."),
        lambda: partial(_counting, Adviser()),
    ),
    5: Rival(
        gettext_noop("Club pro"),
        gettext_noop("Counts and plans from the very first card."),
        lambda: partial(_planned, Adviser()),
    ),
}
