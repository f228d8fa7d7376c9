"""Files that stream, and CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import islice

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

_PIECES_A_CHUNK = 200
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def stream(
    request: HttpRequest, content_type: str, pieces: Iterable[str], filename: str | None = None
) -> StreamingHttpResponse:
    """With a `filename`, browsers save it."""
    remaining = iter(pieces)

    def next_chunk() -> bytes:
        return "".join(islice(remaining, _PIECES_A_CHUNK)).encode()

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
    return stream(request, "text/csv; charset=utf-8", _csv_lines(rows), filename)


def _csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield "\ufeff"  # without it Excel reads UTF-8 as Windows-1252
    for row in rows:
        line = io.StringIO()
        # Quoting all text keeps "x;=1+1" in one cell where the list separator is a semicolon.
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_inert, row))
        yield line.getvalue()


def _inert(cell: object) -> object:
    """Numbers stay numbers; text that would be run as a formula gets a leading apostrophe."""
    if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
