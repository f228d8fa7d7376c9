"""A player's own record over HTTP."""

from datetime import datetime

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Router, Schema

from coaching import api as reviews
from common.ui.api import answers
from common.ui.downloads import csv_download, stream
from golfengine import Rules, Undo
from history import exports
from players.api import caller


class PastRound(Schema):
    """`course` is the code of a course or, where `event` is true, of a club event."""

    id: int
    course: str
    name: str
    event: bool
    rules: Rules
    undo: Undo
    deals: list[str] | None
    ranked: bool
    finished: bool
    status: str
    par: int
    rival: int | None
    scores: list[int]
    total: int
    started: datetime
    ended: datetime | None


class PastRounds(Schema):
    rounds: list[PastRound]


_CSV = {"responses": {200: {"description": "A round a row", "content": {"text/csv": {}}}}}

router = Router(tags=["history"])
router.add_router("", reviews.router)


@router.get("/me/rounds", response=answers(PastRounds))
def my_rounds(request: HttpRequest) -> StreamingHttpResponse:
    """Newest first."""
    return stream(request, "application/json", exports.rounds_json(caller(request)))


@router.get("/me/rounds.csv", response=answers(None), openapi_extra=_CSV)
def my_rounds_csv(request: HttpRequest) -> StreamingHttpResponse:
    return csv_download(request, "par45-rounds.csv", exports.csv_rows(caller(request)))


@router.get("/me/export.json", response=answers(PastRounds))
def my_export(request: HttpRequest) -> StreamingHttpResponse:
    """The rounds with every line played, and the account, its clubs and its courses."""
    pieces = exports.everything_json(caller(request))
    return stream(request, "application/json", pieces, "par45-export.json")
