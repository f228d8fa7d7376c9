"""The expected score of every move on offer: exact when that is affordable, estimated before."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from golfengine.game.position import DRAW, Position
from golfengine.solver.expected.view import View

# A solve of this many states takes under a second and 100 MB.
EXACT_STATES = 40_000_000

# Drawing afresh exaggerates differences and scores too high. Both were fitted to exact values.
_SCALE = 0.82
_TOO_HIGH_A_CARD = 0.15

# Nearer than this is a tie: the values are rounded at every turn.
_TIE = 0.004


@dataclass(frozen=True, slots=True)
class Outlook:
    """Expected scores within one run and just after the turn that ends it."""

    turning: Callable[[View], float]
    exact: bool

    def score(self, view: View) -> float:
        return min([self.turning(view), *(self.score(after) for _, after in view.plays())])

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
    """Follows one hand forwards. What it keeps saves time, and never changes a figure."""

    def __init__(self) -> None:
        self._outlook: Outlook | None = None
        self._unturned: tuple[int, ...] = ()

    def outlook(self, view: View) -> Outlook:
        if self._outlook and self._outlook.exact:
            return self._outlook
        if view.states <= EXACT_STATES:
            self._outlook = _exact(view)
        elif not self._outlook or view.unturned != self._unturned:
            self._outlook, self._unturned = _estimate(view), view.unturned
        return self._outlook

    def move(self, position: Position) -> str:
        view = View.of(position)
        return self.outlook(view).best(view) if position.playable else DRAW


def _exact(view: View) -> Outlook:
    from golfengine.solver.expected.values import Values

    return Outlook(Values(view, exact=True).turning, exact=True)


# A hole's opening estimates are its dearest, and everyone who plays the deal starts out alike.
@lru_cache(maxsize=512)
def _estimate(view: View) -> Outlook:
    from golfengine.solver.expected.values import Values

    near = Values(view, exact=False).near()

    def turning(later: View) -> float:
        unturned = len(later.unturned)
        return _SCALE * near[later.heights, unturned] - _TOO_HIGH_A_CARD * unturned

    return Outlook(turning, exact=False)
