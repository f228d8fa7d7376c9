"""What a player can know of a position."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from golfengine.game.cards import rank
from golfengine.game.position import PLAYS, Position
from golfengine.game.rules import Rules


class View(NamedTuple):
    """Ranks alone, with the unturned ones sorted: the analysis never has their order to use."""

    columns: tuple[tuple[int, ...], ...]
    waste: int
    unturned: tuple[int, ...]
    rules: Rules

    @classmethod
    def of(cls, position: Position) -> "View":
        columns = tuple(tuple(map(rank, cards)) for cards in position.columns)
        unturned = tuple(sorted(map(rank, position.stock)))
        return cls(columns, rank(position.waste), unturned, position.rules)

    @property
    def heights(self) -> tuple[int, ...]:
        return tuple(map(len, self.columns))

    @property
    def states(self) -> int:
        """The tables that could follow, times the sets of cards that could be left unturned."""
        counts = (*self.heights, *Counter(self.unturned).values())
        return prod(count + 1 for count in counts)

    def plays(self) -> Iterator[tuple[str, "View"]]:
        for column, cards in enumerate(self.columns):
            if cards and self.rules.fits(cards[-1], self.waste):
                columns = (*self.columns[:column], cards[:-1], *self.columns[column + 1 :])
                yield PLAYS[column], View(columns, cards[-1], self.unturned, self.rules)

    def turn(self, card: int) -> "View":
        at = self.unturned.index(card)
        return View(self.columns, card, self.unturned[:at] + self.unturned[at + 1 :], self.rules)
