"""An Excel workbook in which text stays text."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, count, islice, zip_longest
from typing import IO

from django.http import HttpRequest, StreamingHttpResponse

from common.text import for_other_programs
from common.ui.downloads import FORMULA_STARTS, stream_bytes

_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_BYTES_A_CHUNK = 64 * 1024
_ROWS_THAT_SET_A_WIDTH = 200
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Excel's limit on a sheet's name, in UTF-16 units, and what it allows in none.
_TAB_LENGTH = 31
_NOT_IN_A_TAB = re.compile(r"[\\/?*:\[\]\u2068\u2069]")


@dataclass(frozen=True)
class Sheet:
    """A cell is text, a number, a date, a time or None."""

    title: str
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]
    # What it is of and which one it is, where the title is too long for a tab.
    short: tuple[str, str] | None = None


def workbook_download(
    request: HttpRequest, filename: str, sheets: Iterable[Sheet]
) -> StreamingHttpResponse:
    """Each sheet has its full title in row 1 and its headings in row 2. It is made on disk."""
    # Imported here, since it would slow every start of the server.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def cell(value: object, font: Font | None = None) -> object:
        if isinstance(value, datetime):
            return value.replace(tzinfo=None, microsecond=0)  # Excel has no zones
        if not isinstance(value, str):
            return value
        value = _NOT_IN_XML.sub("", for_other_programs(value))
        # openpyxl takes "=1+1" for a formula and "#REF!" for an error. It is slow over a cell.
        if not (font or value.startswith((*FORMULA_STARTS, "#"))):
            return value
        text = WriteOnlyCell(tab, value)
        text.data_type = "s"
        if value.startswith(FORMULA_STARTS):
            text.quotePrefix = True  # so that it stays text when it is edited
        if font:
            text.font = font
        return text

    book, bold, taken = Workbook(write_only=True), Font(bold=True), {"history"}
    for sheet in sheets:
        tab, rows = book.create_sheet(_tab_name(_short(sheet), taken)), iter(sheet.rows)
        first = list(islice(rows, _ROWS_THAT_SET_A_WIDTH))
        tab.freeze_panes = "A3"
        for index, cells in enumerate(zip_longest(sheet.columns, *first, fillvalue=""), 1):
            widest = max(len(str(each or "")) for each in cells)
            tab.column_dimensions[get_column_letter(index)].width = min(widest, 80) + 3
        for heading in ([sheet.title], sheet.columns):
            tab.append([cell(str(value), bold) for value in heading])
        for row in chain(first, rows):
            tab.append([cell(value) for value in row])
        # Or each sheet would hold a file open, and its widths in memory, until the last is done.
        tab.close()
        tab.column_dimensions.clear()
    saved = tempfile.TemporaryFile()  # noqa: SIM115
    book.save(saved)
    size = saved.tell()
    response = stream_bytes(request, _TYPE, _chunks(saved), filename)
    response["Content-Length"] = size
    return response


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_BYTES_A_CHUNK):
            yield chunk


def _cut(text: str, units: int) -> str:
    return text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore")


def _short(sheet: Sheet) -> str:
    """A long name loses its middle, since weeks and rounds differ only at the end."""
    if sheet.short is None:
        return sheet.title
    name, label = sheet.short[0], sheet.short[1][:14].rstrip()
    if len(name) > (room := _TAB_LENGTH - len(label) - 1):
        name = f"{name[: room - 11]}…{name[-10:]}"
    return f"{name} {label}"


def _tab_name(title: str, taken: set[str]) -> str:
    """One that Excel accepts, and that is then `taken`."""
    allowed = " ".join(_NOT_IN_A_TAB.sub(" ", _NOT_IN_XML.sub("", title)).split()).strip("' ")

    def numbered(number: int) -> str:
        end = f" ({number})" if number > 1 else ""
        return (_cut(allowed or "-", _TAB_LENGTH - len(end)).rstrip("' ") + end).strip()

    name = next(name for name in map(numbered, count(1)) if name.casefold() not in taken)
    taken.add(name.casefold())
    return name
