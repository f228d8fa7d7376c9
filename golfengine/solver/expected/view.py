"""What a player can know of a position."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from golfengine.game.cards import rank
from golfengine.game.position import DRAW, PLAYS, Position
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
    def cases(self) -> int:
        """The sets of ranks that could be left unturned."""
        return prod(count + 1 for count in Counter(self.unturned).values())

    @property
    def states(self) -> int:
        """The tables that could follow, times the cases."""
        return prod(height + 1 for height in self.heights) * self.cases

    def number(self, later: "View") -> int:
        """Of a table that follows from this one: a digit for each column, the cards taken."""
        number = 0
        for full, left in zip(reversed(self.columns), reversed(later.columns), strict=True):
            number = number * (len(full) + 1) + len(full) - len(left)
        return number

    def plays(self) -> Iterator[tuple[str, "View"]]:
        for column, cards in enumerate(self.columns):
            if cards and self.rules.fits(cards[-1], self.waste):
                columns = (*self.columns[:column], cards[:-1], *self.columns[column + 1 :])
                yield PLAYS[column], View(columns, cards[-1], self.unturned, self.rules)

    def turn(self, card: int) -> "View":
        at = self.unturned.index(card)
        return View(self.columns, card, self.unturned[:at] + self.unturned[at + 1 :], self.rules)

    def runs(self) -> Iterator["Run"]:
        """Every way to play on before the next turn, the way with no play first."""
        yield Run("", (), self)
        for move, after in self.plays():
            column = int(move) - 1
            taken = Taken(column, len(after.columns[column]), after.waste)
            for rest in after.runs():
                yield Run(move + rest.line, (taken, *rest.cards), rest.end)

    def whole_runs(self) -> Iterator["Run"]:
        """Those that go on until nothing fits."""
        return (run for run in self.runs() if not any(run.end.plays()))

    def out_of_reach(self, card: int) -> bool:
        """Whether there are cards to turn, and this rank goes on none of them."""
        fits = self.rules.fits
        return bool(self.unturned) and not any(fits(card, each) for each in self.unturned)

    def waiting_for(self, card: int) -> int:
        """How many cards on the table go on this rank."""
        return sum(self.rules.fits(each, card) for cards in self.columns for each in cards)


class Taken(NamedTuple):
    """A card played: its column from 0, and the number of cards that were under it."""

    column: int
    under: int
    rank: int


class Run(NamedTuple):
    line: str
    cards: tuple[Taken, ...]
    end: View

    @property
    def first(self) -> str:
        """The move that it starts with."""
        return self.line[:1] or DRAW
