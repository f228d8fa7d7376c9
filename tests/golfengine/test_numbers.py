import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfengine import BadInput
from golfengine.game.deals import MAX_DEAL
from golfengine.game.numbers import parse_course, parse_deal, parse_ranges

NINE = "123456789"
EIGHT = "11 12 13 14 15 16 17 18"

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    "text",
    [
        *(separator.join(NINE) for separator in (" ", ",", ", ", ";", "\t", "\n", "\r\n")),
        ", ".join(f"#{n}" for n in NINE),
        " ".join(f"00{n}" for n in NINE),
        " ".join(f"ms{n}" for n in NINE),
        "1,2,3,4,5,6,7,8,9,",
        "１ ２ ３ ４ ５ ６ ７ ８ ９",
        "1-9",
        "1–9",
        "1 to 9",
        "#1-#9",
        "#1 - #9",
        "1-4, 5, 6-9",
        "[1, 2, 3, 4, 5, 6, 7, 8, 9]",
        "\ufeff1-8 and 9.",
    ],
)
def test_the_same_course_however_it_is_typed(text):
    assert parse_course(text) == tuple(range(1, 10))


def test_a_long_number_keeps_every_digit():
    assert parse_course(f"9007199254740993 {EIGHT}")[0] == 9007199254740993


def test_thousands_separators_get_a_message_showing_what_was_read():
    with pytest.raises(BadInput, match=r"reads as 18: 1 · 234 · 2 · 345 .* 9 · 012\."):
        parse_course("1,234 2,345 3,456 4,567 5,678 6,789 7,890 8,901 9,012")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("", "reads as 8"),
        ("12", "Deal 12 is repeated"),
        ("0", "“0” is too low"),
        ("-3", "“-3” is negative"),
        ("1.5", "“1.5” is not a whole number"),
        ("1" * 21, f"“{'1' * 21}” is too long"),
        ("ms40000", "“ms40000” is another shuffle"),
        ("1-999999999", "“1-999999999” is a range of 999999999 deals"),
        ("9-1", "“9-1” runs backwards"),
        ("9.0072E+15", "rounded by a spreadsheet"),
        ("1" * 5000, "too long for deal numbers"),
    ],
    ids=lambda value: value[:25],
)
def test_a_refusal_names_the_entry_and_the_cause(entry, message):
    with pytest.raises(BadInput, match=message):
        parse_course(f"{EIGHT} {entry}")


def test_a_vast_range_is_not_expanded():
    assert parse_ranges(f"5, 1-{MAX_DEAL}") == [range(5, 6), range(1, MAX_DEAL + 1)]


@pytest.mark.parametrize("text", ["", "1 2", "1,234", "1-2"])
def test_one_deal_is_one_number(text):
    with pytest.raises(BadInput):
        parse_deal(text)


@quick
@given(st.lists(st.integers(1, MAX_DEAL), min_size=9, max_size=9, unique=True))
def test_any_course_is_read_back(deals):
    assert parse_course(", ".join(map(str, deals))) == tuple(deals)


@quick
@given(st.text() | st.text("0123456789 ,-#.ms²٣"))
def test_any_text_is_deal_numbers_or_bad_input(text):
    try:
        ranges = parse_ranges(text)
    except BadInput:
        return
    assert all(1 <= numbers.start < numbers.stop <= MAX_DEAL + 1 for numbers in ranges)
