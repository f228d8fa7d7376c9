"""The board format that black-hole-solver reads: the stock, the waste, then a column a line."""

import re
import unicodedata

from golfengine.errors import BadInput
from golfengine.game.cards import RANKS, SUITS, Card
from golfengine.game.position import COLUMNS, DEPTH, Position
from golfengine.game.rules import Rules

STOCK = 16
MAX_TEXT = 10_000
_MAX_SHOWN = 20

_STOCK_LABEL, _WASTE_LABEL = "Talon", "Foundations"
_LABELS = {
    "TALON": _STOCK_LABEL,
    "STOCK": _STOCK_LABEL,
    "FOUNDATIONS": _WASTE_LABEL,
    "FOUNDATION": _WASTE_LABEL,
    "WASTE": _WASTE_LABEL,
}
_LABELLED = re.compile(rf"({'|'.join(_LABELS)})\b\s*:?(.*)")
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,;]+")


def format_board(position: Position) -> str:
    """An empty column is a lone colon, since a blank line is too easily lost."""
    lines = [f"{_STOCK_LABEL}: {' '.join(position.stock)}", f"{_WASTE_LABEL}: {position.waste}"]
    return "\n".join(lines + [" ".join(column) or ":" for column in position.columns]) + "\n"


def parse_board(text: str, rules: Rules | str = Rules.STRICT) -> Position:
    """Read a fresh deal or a part-played hand. Blank lines and "#" comments are skipped."""
    if len(text) > MAX_TEXT:
        raise BadInput(f"That is too long for a board: the limit is {MAX_TEXT} characters.")
    piles: dict[str, tuple[Card, ...]] = {}
    columns: list[tuple[Card, ...]] = []
    line_of: dict[Card, int] = {}
    for number, raw in enumerate(text.splitlines(), start=1):
        if not (line := _tidy(raw)):
            continue
        try:
            labelled = _LABELLED.fullmatch(line)
            label = _LABELS[labelled[1]] if labelled else None
            if label in piles:
                raise BadInput(f"this is a second “{label}:” line; give one board at a time.")
            cards = _read_cards(labelled[2] if labelled else line.removeprefix(":"))
            for card in cards:
                if card in line_of:
                    raise BadInput(f"{card} is already on line {line_of[card]}.")
                line_of[card] = number
            if label:
                piles[label] = _checked_pile(label, cards)
            else:
                columns.append(_checked_column(len(columns) + 1, cards))
        except BadInput as error:
            raise BadInput(f"Line {number}: {error}") from None

    if not piles and not columns:
        raise BadInput("The board is empty.")
    for label, holding in ((_STOCK_LABEL, "the stock"), (_WASTE_LABEL, "the waste's top card")):
        if label not in piles:
            raise BadInput(f"The board has no “{label}:” line, which gives {holding}.")
    if len(columns) < COLUMNS:
        raise BadInput(
            f"The board has {len(columns)} of its {COLUMNS} columns. "
            "Write one a line, and an empty one as a lone colon."
        )
    return Position(tuple(columns), piles[_WASTE_LABEL][0], piles[_STOCK_LABEL], Rules(rules))


def _tidy(line: str) -> str:
    line = unicodedata.normalize("NFKC", line.translate(_SUIT_SIGNS)).partition("#")[0]
    # Byte-order marks, zero-width spaces and the Ctrl-Z that ends a DOS file.
    line = "".join(c for c in line if unicodedata.category(c) != "Cf" and c != "\x1a")
    return line.strip().upper()


def _read_cards(text: str) -> tuple[Card, ...]:
    words = [word for word in _SEPARATORS.split(text) if word]
    return () if words == ["-"] else tuple(map(_read_card, words))


def _read_card(word: str) -> Card:
    card = word.replace("10", "T")
    if len(card) != 2 or card[0] not in RANKS or card[1] not in SUITS:
        shown = "".join(c if c.isprintable() else "?" for c in word[:_MAX_SHOWN])
        raise BadInput(
            f"“{shown}” is not a card. Write a rank (A, 2-9, T, J, Q, K) "
            "then a suit (C, D, H, S), with a space between cards."
        )
    return card


def _checked_pile(label: str, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    if label == _WASTE_LABEL and len(cards) != 1:
        raise BadInput(f"“{label}:” takes one card, the top of the waste, not {len(cards)}.")
    if len(cards) > STOCK:
        raise BadInput(f"the stock has {len(cards)} cards, and holds at most {STOCK}.")
    return cards


def _checked_column(number: int, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    if number > COLUMNS:
        raise BadInput(f"this would be column {number}, and Golf has {COLUMNS}.")
    if len(cards) > DEPTH:
        raise BadInput(f"column {number} has {len(cards)} cards, and holds at most {DEPTH}.")
    return cards
