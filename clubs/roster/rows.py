"""Rows of cells, whatever kind of file they came from, and the limits on them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.text import tidy

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 5000
MAX_COLUMNS = 60
MAX_ROWS_WITH_EMPTY = 100_000

_MAX_CELL = 500
# Room for a title and a header; the names themselves are counted exactly, later.
_SPARE_ROWS = 30


class Row(NamedTuple):
    """Numbered as the spreadsheet numbers it. It has no empty cells at its end."""

    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def column_letter(index: int) -> str:
    first, second = divmod(index, 26)
    return ("", *ascii_uppercase)[first] + ascii_uppercase[second]


def refusal(*sentences: str) -> Refusal:
    return Refusal("bad_roster", "\n".join([*sentences, _("Nothing was imported.")]))


def wrong_format(cause: str) -> Refusal:
    return refusal(cause, _("Save it as CSV or as .xlsx, or paste the names."))


def too_many_rows() -> Refusal:
    return refusal(_("A roster can have at most 5,000 rows."))


def filled_rows(raw: Iterable[Sequence[object]], allowance: Iterator[int]) -> list[Row]:
    """Each row, empty or not, uses up one of the `allowance`."""
    rows = []
    for number, values in enumerate(raw, start=1):
        cells = [_cell(value) for value in values[:MAX_COLUMNS]] if any(values) else []
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS + _SPARE_ROWS or next(allowance, None) is None:
            raise too_many_rows()
    return rows


@lru_cache(MAX_ROWS, typed=True)
def _cell(value: object) -> str:
    value = round(value, 2) if isinstance(value, float) else value
    text = "" if value is None else str(value).strip()[:_MAX_CELL]
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    # Line ends are kept, so that a name which has swallowed the next row can be noticed.
    return "\n".join(filter(None, map(tidy, text.split("\n"))))
