"""A table as one integer, for the programs that play thousands of hands.

Each column has a bit for "empty" and above it a bit for each card, buried card first. A table
has one bit set in each column: its end card's. Playing a card moves that bit down by one.
"""

from golfengine.game.cards import ACE, KING, rank
from golfengine.game.position import COLUMNS, DEPTH, Position
from golfengine.game.rules import Rules

WIDTH = DEPTH + 1
CLEAR = sum(1 << column * WIDTH for column in range(COLUMNS))

_WORTH_AT_HEIGHT = (0, 10, 15, 22, 31, 42)
_AWKWARD = 13

_RANKS = range(ACE, KING + 1)
_GOES_ON = {
    rules: {card: [waste for waste in _RANKS if rules.fits(card, waste)] for card in _RANKS}
    for rules in Rules
}


class Packed:
    """`table & fits[waste]` holds the cards that can be played; `rank_of` knows each card's bit."""

    def __init__(self, position: Position) -> None:
        self.table = 0
        self.rank_of: dict[int, int] = {}
        self.fits = [0] * (KING + 1)
        goes_on = _GOES_ON[position.rules]
        for column, cards in enumerate(position.columns):
            bit = 1 << column * WIDTH
            for card in map(rank, cards):
                bit <<= 1
                self.rank_of[bit] = card
                for waste in goes_on[card]:
                    self.fits[waste] |= bit
            self.table |= bit


def worths(packed: Packed, rules: Rules) -> dict[int, int]:
    """A rule of thumb for taking each card: most for one that hides others or fits one rank."""
    return {
        card: _WORTH_AT_HEIGHT[height_of(card)] + _AWKWARD * (len(_GOES_ON[rules][card_rank]) < 2)
        for card, card_rank in packed.rank_of.items()
    }


def height_of(card: int) -> int:
    """1 for a buried card."""
    return (card.bit_length() - 1) % WIDTH
