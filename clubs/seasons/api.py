"""Series and seasons over HTTP."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema, Status

from clubs import access
from clubs.events.api import RunOut, Window, describe_run, organiser_calling, terms_from
from clubs.formats.merit import by_division, read_points
from clubs.seasons import planning
from clubs.seasons.weeks import Weeks
from common.text import shown_name
from common.ui.api import answers
from players.api import caller

router = Router(tags=["clubs"])


class NewSeries(Window):
    weeks: int
    best: int | None = None


class MeritRow(Schema):
    """`weeks` follows the season's closed events, and `dropped` indexes it."""

    name: str
    division: int
    position: int
    tied: bool
    points: float
    weeks: list[float | None]
    dropped: list[int]


class SeasonOut(RunOut):
    rows: list[MeritRow]
    ended: datetime | None


@router.post("/clubs/{code}/series", response=answers(RunOut, 201))
def create_series(request: HttpRequest, code: str, body: NewSeries) -> Status[dict[str, Any]]:
    """`opens` and `closes` are the first week's. The answer's `code` is the season's."""
    organiser = organiser_calling(request, code)
    terms = terms_from(organiser.club, body)
    return Status(
        201, describe_run(planning.create_series(organiser, terms, body.weeks, body.best))
    )


@router.get("/seasons/{code}", response=answers(SeasonOut))
def get_season(request: HttpRequest, code: str) -> dict[str, Any]:
    season = access.in_season(caller(request), code)[1]
    weeks = Weeks(season)
    rows = [
        line
        | {"name": shown_name(weeks.names[line["side"]]), "division": division.number}
        | {"points": float(read_points(line["points"]))}
        | {"weeks": [points and float(read_points(points)) for points in line["weeks"]]}
        for division in by_division(weeks)
        for line in division.result.lines
    ]
    return describe_run(season) | {"rows": rows, "ended": season.ended}
