"""A card is its spelling, rank then suit: "TH" is the ten of hearts."""

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, QUEEN, KING = 1, 12, 13

_RANK = {letter: number for number, letter in enumerate(RANKS, start=ACE)}
_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}


def rank(card: Card) -> int:
    """1 for an Ace to 13 for a King."""
    return _RANK[card[0]]


def spoken(card: Card) -> str:
    """The rank as it stands in a sentence: "a 4", "an Ace"."""
    article = "an" if card[0] in "A8" else "a"
    return f"{article} {_NAMES.get(card[0], card[0])}"
