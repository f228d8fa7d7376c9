"""The cards at one moment of a hand, and the two moves that change them."""

from dataclasses import dataclass, field
from typing import Self

from golfengine.errors import BadInput, EmptyColumn, EmptyStock, HandOver, NotAdjacent
from golfengine.game.cards import ACE, KING, Card, rank, spoken
from golfengine.game.deals import shuffled_deck
from golfengine.game.rules import Rules
from golfengine.phrases import gettext_noop

COLUMNS = 7
DEPTH = 5
DRAW = "d"
PLAYS = tuple("1234567")


@dataclass(frozen=True, slots=True)
class Position:
    """Columns run from the buried card to the end card; the stock's first card is turned next."""

    columns: tuple[tuple[Card, ...], ...]
    waste: Card
    # Left out of the repr so that a log line or a traceback cannot give the stock away.
    stock: tuple[Card, ...] = field(repr=False)
    rules: Rules = Rules.STRICT

    @classmethod
    def deal(cls, number: int, rules: Rules | str = Rules.STRICT) -> Self:
        deck = shuffled_deck(number)
        dealt = COLUMNS * DEPTH
        columns = tuple(tuple(deck[first:dealt:COLUMNS]) for first in range(COLUMNS))
        return cls(columns, deck[dealt], tuple(deck[dealt + 1 :]), Rules(rules))

    @property
    def cleared(self) -> bool:
        return not any(self.columns)

    @property
    def score(self) -> int:
        return sum(map(len, self.columns)) or -len(self.stock)

    @property
    def playable(self) -> tuple[int, ...]:
        """The columns, numbered from 1, whose end card fits."""
        waste = rank(self.waste)
        return tuple(
            number
            for number, cards in enumerate(self.columns, start=1)
            if cards and self.rules.fits(rank(cards[-1]), waste)
        )

    @property
    def over(self) -> bool:
        return self.cleared or not (self.stock or self.playable)

    def play(self, column: int) -> "Position":
        if not 1 <= column <= COLUMNS:
            raise BadInput(f"There is no column {column}: they are numbered 1 to {COLUMNS}.")
        self._require_live()
        cards = self.columns[column - 1]
        if not cards:
            raise EmptyColumn(gettext_noop("Column %(column)s is empty."), column=column)
        if not self.rules.fits(rank(cards[-1]), rank(self.waste)):
            raise self._why_not(cards[-1])
        columns = (*self.columns[: column - 1], cards[:-1], *self.columns[column:])
        return Position(columns, cards[-1], self.stock, self.rules)

    def draw(self) -> "Position":
        self._require_live()
        if not self.stock:
            raise EmptyStock(
                gettext_noop("The stock is empty, but a card on the table still fits.")
            )
        return Position(self.columns, self.stock[0], self.stock[1:], self.rules)

    def after(self, line: str) -> "Position":
        """The position that a line of plays ("1" to "7") and stock turns ("d") leads to."""
        position = self
        for move in line:
            if move == DRAW:
                position = position.draw()
            elif move in PLAYS:
                position = position.play(int(move))
            else:
                raise BadInput(f"{move!r} is not a move: 1 to 7 play a column, d turns the stock.")
        return position

    def _require_live(self) -> None:
        if self.cleared:
            raise HandOver(gettext_noop("This hand is over: the table is clear."))
        if self.over:
            raise HandOver(gettext_noop("This hand is over: the stock is empty and nothing fits."))

    def _why_not(self, card: Card) -> NotAdjacent:
        if self.rules is Rules.STRICT and rank(self.waste) == KING:
            return NotAdjacent(gettext_noop("Nothing goes on a King under strict rules."))
        if {rank(card), rank(self.waste)} != {ACE, KING}:
            sentence = gettext_noop("%(card)s does not go on %(waste)s.")
        elif self.rules is Rules.STRICT:
            sentence = gettext_noop("%(card)s does not go on %(waste)s under strict rules.")
        else:
            sentence = gettext_noop("%(card)s does not go on %(waste)s under queens rules.")
        return NotAdjacent(sentence, card=spoken(card), waste=spoken(self.waste))
