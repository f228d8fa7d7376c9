"""Championships over HTTP."""

from typing import Any

from django.http import HttpRequest
from ninja import Router, Status

from clubs import access
from clubs.boards import tabs
from clubs.championships import planning
from clubs.events.api import RunOut, Window, describe_run, organiser_calling, terms_from
from common.ui.api import answers
from courses.board import read_page
from courses.board_json import BoardOut, as_json
from players.api import caller

router = Router(tags=["clubs"])


class NewChampionship(Window):
    rounds: int
    days_apart: int = 7
    cut_after: int | None = None
    cut_size: int | None = None


@router.post("/clubs/{code}/championships", response=answers(RunOut, 201))
def create_championship(
    request: HttpRequest, code: str, body: NewChampionship
) -> Status[dict[str, Any]]:
    """`opens` and `closes` are the first round's. Each round is played as an event."""
    organiser = organiser_calling(request, code)
    shape = body.model_dump(exclude=set(Window.model_fields))
    made = planning.create(organiser, terms_from(organiser.club, body), **shape)
    return Status(201, describe_run(made))


@router.get("/championships/{code}", response=answers(RunOut))
def get_championship(request: HttpRequest, code: str) -> dict[str, Any]:
    return describe_run(access.at_championship(caller(request), code)[1])


@router.get("/championships/{code}/leaderboard", response=answers(BoardOut))
def get_championship_board(
    request: HttpRequest, code: str, page: str = "1", scoring: str | None = None
) -> BoardOut:
    member, championship = access.at_championship(caller(request), code)
    return as_json(tabs.leaderboard(championship, scoring).on_page(read_page(page), member.pk))
