import re

import pytest

from golfengine import BadInput, Position, Rules, format_board, parse_board

BOARD = """\
Talon: 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H
Foundations: TH
JD 5H KH AS 4H
2D KD 3H AH AC
9H KC 2S 3C 4D
JC 9S KS 4C 7S
5D 5S 9D 5C 3S
7H AD QD TS TD
7C QC JS QH 4S
"""
TALON, WASTE, *COLUMNS = BOARD.splitlines()

SAVED_AS = {
    "printed": BOARD,
    "CRLF": BOARD.replace("\n", "\r\n"),
    "CR": BOARD.replace("\n", "\r"),
    "BOM": "\ufeff" + BOARD,
    "Ctrl-Z": BOARD + "\x1a",
    "no last line end": BOARD.strip(),
    "10 for T": re.sub(r"T(?=[CDHS])", "10", BOARD),
    "lower case": BOARD.lower(),
    "blank lines": "\n" + BOARD.replace("\n", "  \n\n"),
    "colons": "\n".join([TALON, WASTE, *(f": {column}" for column in COLUMNS)]),
    "tabs": BOARD.replace(" ", "\t"),
    "commas": BOARD.replace(" ", ", "),
    "no-break spaces": BOARD.replace(" ", "\xa0"),
    "suit signs": re.sub(r"(?<=\w)H", "♥\ufe0f", BOARD),
    "comments": "# Deal 1\n" + BOARD.replace("TH", "TH  # the waste"),
    "piles last": "\n".join([*COLUMNS, WASTE, TALON]),
    "our own words": BOARD.replace("Talon", "Stock").replace("Foundations", "Waste"),
}


def test_a_deal_is_printed_stock_first():
    assert format_board(Position.deal(1)) == BOARD


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_board_is_read_however_it_was_saved(form):
    assert parse_board(SAVED_AS[form], Rules.WRAP) == Position.deal(1, Rules.WRAP)


def test_every_position_of_a_hand_is_read_back(random_hands):
    positions = [s.after(line[:n]) for s, line in random_hands(Rules.WRAP, 5) for n in range(52)]
    assert any(() in position.columns and not position.stock for position in positions)
    for position in positions:
        assert parse_board(format_board(position), Rules.WRAP) == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "The board is empty"),
        (BOARD.replace("KD", "KX"), "Line 4: “KX” is not a card"),
        ("\n\n" + BOARD.replace("KD", "1D"), "Line 6: “1D” is not a card"),
        (BOARD.replace("KD", "\x1b[2J"), "Line 4: “?[2J” is not a card"),
        (BOARD.replace("KD", "JD"), "Line 4: JD is already on line 3"),
        (BOARD.replace(" AC", "").replace("4H", "4H AC"), "Line 3: column 1 has 6 cards"),
        (BOARD.replace(" AC", "").replace("6H", "6H AC"), "Line 1: the stock has 17 cards"),
        (BOARD.replace(" AC", "\nAC"), "Line 10: this would be column 8"),
        (BOARD.replace(" TH", " -"), "Line 2: “Foundations:” takes one card"),
        (BOARD.replace(TALON, ""), "no “Talon:” line"),
        (BOARD.replace(WASTE, ""), "no “Foundations:” line"),
        (BOARD.replace(COLUMNS[2], ""), "has 6 of its 7 columns"),
        (BOARD * 2, "Line 10: this is a second “Talon:” line"),
        (BOARD * 100, "too long"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_bad_board_is_refused_with_the_line_and_the_cause(text, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        parse_board(text, Rules.STRICT)
