"""Files that stream, and CSV that a spreadsheet opens as it was meant."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header

from common.languages import formats
from common.text import for_other_programs

FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")
_PIECES_A_CHUNK = 200


def stream(
    request: HttpRequest, content_type: str, pieces: Iterable[str], filename: str | None = None
) -> StreamingHttpResponse:
    """With a `filename`, browsers save it."""
    remaining = iter(pieces)
    joined = iter(lambda: "".join(islice(remaining, _PIECES_A_CHUNK)).encode(), b"")
    return stream_bytes(request, content_type, joined, filename)


def stream_bytes(
    request: HttpRequest, content_type: str, remaining: Iterator[bytes], filename: str | None
) -> StreamingHttpResponse:
    """An empty chunk ends it."""
    language = translation.get_language()

    def next_chunk() -> bytes:
        # The request has been answered by now, and its language put away.
        with translation.override(language):
            return next(remaining, b"")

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
    inert = f"'{text}" if text.startswith(FORMULA_STARTS) else text
    return '"{}"'.format(inert.replace('"', '""'))
