"""From bytes to rows of cells."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import openpyxl

from common.errors import Refusal
from common.text import tidy

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 5000

_MAX_COLUMNS = 60
_MAX_CELL = 500
# Room for a title and a header; the names themselves are counted exactly, later.
_SPARE_ROWS = 30
_MAX_ROWS_WITH_EMPTY = 100_000

_MARKS = [
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_SAVE_AGAIN = "Save it as CSV or as .xlsx, or paste the names."


class Row(NamedTuple):
    """Numbered as the spreadsheet numbers it. It has no empty cells at its end."""

    number: int
    cells: list[str]


def refusal(message: str) -> Refusal:
    return Refusal("bad_roster", f"{message} Nothing was imported.".replace("\n ", "\n"))


def too_many_rows() -> Refusal:
    return refusal(f"A roster can have at most {MAX_ROWS:,} rows.")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def decode(data: bytes) -> str:
    _check_size(len(data))
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise refusal(f"This is an old .xls, a locked workbook or a document. {_SAVE_AGAIN}")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) // 10:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        text = _windows_text(data, error, marked=encoding is not None)
    text = text.rstrip("\x1a\0")
    if re.search("[\0-\x08\x0e-\x1f]", text):
        raise refusal(f"This file is not text. {_SAVE_AGAIN}")
    return text


def split(text: str, delimiter: str) -> list[Row]:
    _check_size(len(text))
    lines = io.StringIO(re.sub("\r+\n|[\r\x85\u2028\u2029]", "\n", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        return _rows(reader)
    except csv.Error:
        raise refusal(f"Line {reader.line_num} has a cell that never ends.") from None


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet."""
    _check_size(len(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile stops at the size that each part declares, so those sizes can be trusted.
            _check_size(sum(part.file_size for part in archive.infolist()), " once unpacked")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs write a wrong size, and openpyxl would stop there.
                    sheet.reset_dimensions()
                    sheets[sheet.title] = _rows(
                        sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True)
                    )
            return sheets
    except Refusal:
        raise
    except Exception:
        # A damaged workbook can raise nearly anything from inside openpyxl.
        raise refusal(f"This file cannot be read as an Excel workbook. {_SAVE_AGAIN}") from None


def _rows(raw: Iterable[Sequence[object]]) -> list[Row]:
    rows = []
    for number, values in enumerate(raw, start=1):
        cells = [_cell(value) for value in values[:_MAX_COLUMNS]] if any(values) else []
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS + _SPARE_ROWS or number > _MAX_ROWS_WITH_EMPTY:
            raise too_many_rows()
    return rows


def _cell(value: object) -> str:
    text = "" if value is None else str(value).strip()[:_MAX_CELL]
    # Kept, so that a name which has swallowed the next row can be noticed.
    return "\n".join(filter(None, map(tidy, text.split("\n"))))


def _windows_text(data: bytes, error: UnicodeDecodeError, marked: bool) -> str:
    row = len(re.findall(rb"\r\n|\r|\n", data[: error.start])) + 1
    mixed = not data.decode("utf-8", "ignore").isascii() and re.search(rb"\xc3[\x80-\xbf]", data)
    try:
        if not (marked or mixed):
            return data.decode("cp1252")
    except UnicodeDecodeError:
        pass
    raise refusal(f"Row {row} is in an encoding that cannot be told. Save the file as UTF-8 CSV.")


def _check_size(size: int, when: str = "") -> None:
    if size > MAX_BYTES:
        raise refusal(f"A roster can be at most 2 MB{when}.")
