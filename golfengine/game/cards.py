"""A card is its spelling, rank then suit: "TH" is the ten of hearts."""

from golfengine.phrases import gettext_noop

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13

_RANK = {letter: number for number, letter in enumerate(RANKS, start=ACE)}
_SPOKEN = {
    "A": gettext_noop("an Ace"),
    "2": gettext_noop("a 2"),
    "3": gettext_noop("a 3"),
    "4": gettext_noop("a 4"),
    "5": gettext_noop("a 5"),
    "6": gettext_noop("a 6"),
    "7": gettext_noop("a 7"),
    "8": gettext_noop("an 8"),
    "9": gettext_noop("a 9"),
    "T": gettext_noop("a 10"),
    "J": gettext_noop("a Jack"),
    "Q": gettext_noop("a Queen"),
    "K": gettext_noop("a King"),
}


def rank(card: Card) -> int:
    """1 for an Ace to 13 for a King."""
    return _RANK[card[0]]


def spoken(card: Card) -> str:
    """The rank as it stands in a sentence: "a 4", "an Ace"."""
    return _SPOKEN[card[0]]
