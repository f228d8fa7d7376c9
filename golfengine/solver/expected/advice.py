"""The expected score of every move on offer: exact when that is affordable, estimated before."""

from collections.abc import Iterator
from functools import cache

from golfengine.game.position import DRAW, Position
from golfengine.solver.expected.field import STROKE, Field, Solved
from golfengine.solver.expected.view import View

# A solve of this many states takes a third of a second and 100 MB.
EXACT_STATES = 40_000_000

# Drawing afresh exaggerates differences and scores too high. Both were fitted to exact values.
_SCALE = 0.82
_TOO_HIGH_A_CARD = 0.15

# Nearer than this is a tie: the values are rounded at every turn.
_TIE = 0.004


class Outlook:
    """Expected scores within one run and just after the turn that ends it."""

    def __init__(self, solved: Solved, *, exact: bool) -> None:
        self._solved, self.exact = solved, exact
        self._scores: dict[View, float] = {}

    def turning(self, view: View) -> float:
        """With no card left to turn, or none on the table, this is the score itself."""
        value = self._solved(view) / STROKE
        return value if self.exact else _SCALE * value - _TOO_HIGH_A_CARD * len(view.unturned)

    def score(self, view: View) -> float:
        if view not in self._scores:
            playing = (self.score(after) for _, after in view.plays())
            self._scores[view] = min([self.turning(view), *playing])
        return self._scores[view]

    def moves(self, view: View) -> dict[str, float]:
        scores = {move: self.score(after) for move, after in view.plays()}
        return scores | ({DRAW: self.turning(view)} if view.unturned else {})

    def best(self, view: View) -> str:
        """Of equal moves, the leftmost play."""
        scores = self.moves(view)
        lowest = min(scores.values())
        return next(move for move, score in scores.items() if score < lowest + _TIE)

    def run(self, view: View) -> str:
        """The best plays from here up to the next turn."""
        plays = dict(view.plays())
        move = self.best(view) if plays else DRAW
        return "" if move == DRAW else move + self.run(plays[move])


class Adviser:
    """Follows one hand forwards. What it keeps saves time, and never changes a figure.

    Nor does `field`, the hand's deal solved for everyone, which spares it solves of its own.
    """

    def __init__(self, field: Field | None = None) -> None:
        self._field = field
        self._outlook: Outlook | None = None
        self._unturned: tuple[int, ...] = ()

    def outlook(self, view: View) -> Outlook:
        if self._outlook and self._outlook.exact:
            return self._outlook
        exact = view.states <= EXACT_STATES
        if exact or not self._outlook or view.unturned != self._unturned:
            self._outlook = Outlook(self._solve(view, exact), exact=exact)
            self._unturned = view.unturned
        return self._outlook

    def move(self, position: Position) -> str:
        view = View.of(position)
        return self.outlook(view).best(view) if position.playable else DRAW

    def _solve(self, view: View, exact: bool) -> Solved:
        field, estimated_at = self._field, None if exact else len(view.unturned)

        @cache
        def alone() -> Solved:
            from golfengine.solver.expected import solving

            return solving.exactly(view) if exact else solving.estimate(view)

        def value(later: View) -> int:
            shared = field.value(estimated_at, later) if field else None
            return alone()(later) if shared is None else shared

        return value


def solve_for_all(start: Position) -> Iterator[bytes]:
    """What a `Field` reads, in pieces. It costs about as much as a dozen lines' own solves."""
    from golfengine.solver.expected import field_solving

    return field_solving.solve_field(start, EXACT_STATES)
