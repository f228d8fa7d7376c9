"""Files that stream, and CSV and workbooks that a spreadsheet opens as they were meant."""

import re
import tempfile
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import chain, count, islice, zip_longest

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header

from common.languages import formats
from common.text import for_other_programs

_PIECES_A_CHUNK = 200
_BYTES_A_CHUNK = 64 * 1024
_ROWS_THAT_SET_A_WIDTH = 200
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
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


def stream(
    request: HttpRequest, content_type: str, pieces: Iterable[str], filename: str | None = None
) -> StreamingHttpResponse:
    """With a `filename`, browsers save it."""
    remaining, language = iter(pieces), translation.get_language()

    def next_chunk() -> bytes:
        # The request has been answered by now, and its language put away.
        with translation.override(language):
            return "".join(islice(remaining, _PIECES_A_CHUNK)).encode()

    return _chunked(request, content_type, next_chunk, filename)


def _chunked(
    request: HttpRequest, content_type: str, next_chunk: Callable[[], bytes], filename: str | None
) -> StreamingHttpResponse:
    async def chunks() -> AsyncIterator[bytes]:
        while chunk := await sync_to_async(next_chunk)():
            yield chunk

    # Given the wrong kind of iterator for its server, Django reads it all into memory first.
    content = chunks() if isinstance(request, ASGIRequest) else iter(next_chunk, b"")
    saved = {"Content-Disposition": content_disposition_header(True, filename)} if filename else {}
    return StreamingHttpResponse(content, content_type=content_type, headers=saved)


def csv_download(
    request: HttpRequest, filename: str, rows: Iterable[Sequence[object]]
) -> StreamingHttpResponse:
    # A program gets the same file wherever it runs.
    program = request.path.startswith("/api/")
    point = formats.spreadsheet_point("" if program else request.headers.get("Accept-Language", ""))
    return stream(request, "text/csv; charset=utf-8", _csv_lines(rows, point), filename)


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
        value = for_other_programs(value)
        text = WriteOnlyCell(tab, _NOT_IN_XML.sub("", value))
        # openpyxl takes "=1+1" for a formula and "#REF!" for an error.
        text.data_type = "s"
        if value.startswith(_FORMULA_STARTS):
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
    saved.seek(0)

    def next_chunk() -> bytes:
        if not (chunk := saved.read(_BYTES_A_CHUNK)):
            saved.close()
        return chunk

    response = _chunked(request, _XLSX, next_chunk, filename)
    response["Content-Length"] = size
    return response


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
        units = (allowed or "-").encode("utf-16-le")[: 2 * (_TAB_LENGTH - len(end))]
        return (units.decode("utf-16-le", "ignore").rstrip("' ") + end).strip()

    name = next(name for name in map(numbered, count(1)) if name.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _csv_lines(rows: Iterable[Sequence[object]], point: str) -> Iterator[str]:
    """Where the decimal mark is a comma, a spreadsheet looks for semicolons between cells."""
    separator = ";" if point == "," else ","
    yield "\ufeff"  # without it Excel reads UTF-8 as Windows-1252
    for row in rows:
        yield separator.join(_csv_cell(cell, point) for cell in row) + "\r\n"


def _csv_cell(cell: object, point: str) -> str:
    if isinstance(cell, int | float | Decimal):
        figure = str(cell).replace(".", point)
        # LibreOffice may be set to split at commas too, and still reads "2,4" as a number.
        return f'"{figure}"' if "," in figure else figure
    text = "" if cell is None else for_other_programs(str(cell))
    # The apostrophe keeps text from being run as a formula. The quotes keep "x;=1+1" in one cell,
    # whichever separator the spreadsheet expects.
    inert = f"'{text}" if text.startswith(_FORMULA_STARTS) else text
    return '"{}"'.format(inert.replace('"', '""'))
