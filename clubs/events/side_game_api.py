"""An event's skins and teams over HTTP."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema

from clubs import access
from clubs.boards.standings import standings
from clubs.events import teams
from clubs.events.api import members_with_ids
from clubs.formats.skins import Skins
from clubs.formats.teams import Teams
from clubs.models import Event
from common.errors import NotFound
from common.ui.api import answers
from courses.board_json import entrant
from players.api import caller

router = Router(tags=["clubs"])


class Named(Schema):
    id: int
    name: str


class SkinsRow(Schema):
    position: int
    tied: bool
    player: Named
    skins: int


class SkinsHole(Schema):
    """`skins` were at stake, and carry on if there is no `player`."""

    hole: int
    score: int | None
    skins: int
    player: Named | None


class SkinsOut(Schema):
    rows: list[SkinsRow]
    holes: list[SkinsHole]
    unclaimed: int


class NewTeam(Schema):
    name: str
    players: list[int]


class NewTeams(Schema):
    count: int
    teams: list[NewTeam]


class TeamOut(Schema):
    """A team with fewer finished cards than count has no position, scores or total."""

    position: int | None
    tied: bool
    countback: str | None
    name: str
    players: list[Named]
    scores: list[int] = []
    total: int | None = None
    # In Stableford, where they decide it.
    points: int | None = None


class TeamsOut(Schema):
    count: int | None
    rows: list[TeamOut]
    others: list[TeamOut]


@router.get("/events/{code}/skins", response=answers(SkinsOut))
def get_skins(request: HttpRequest, code: str) -> dict[str, Any]:
    event = access.at_event(caller(request), code)[1]
    if not event.skins:
        raise NotFound(_("This event has no skins."))
    board = Skins(standings(event)).draw()
    winners = {at: entrant(r) for r in board.rows for at, won in enumerate(r.cells["won"]) if won}
    holes = enumerate(zip(board.facts["lowest"], board.facts["stake"], strict=True))
    return {
        "rows": [{**vars(row), **row.cells, "player": entrant(row)} for row in board.rows],
        "holes": [
            {"hole": at + 1, "score": lowest, "skins": stake, "player": winners.get(at)}
            for at, (lowest, stake) in holes
        ],
        "unclaimed": board.facts["unclaimed"],
    }


@router.post("/events/{code}/teams", response=answers(TeamsOut))
def set_teams(request: HttpRequest, code: str, body: NewTeams) -> dict[str, Any]:
    """Replaces the teams, until the first card starts."""
    member, event = access.at_event(caller(request), code)
    access.organiser(member)
    found = iter(members_with_ids(event.club, [id_ for team in body.teams for id_ in team.players]))
    line_ups = [(team.name, [next(found) for _id in team.players]) for team in body.teams]
    teams.pick(member, event, body.count, line_ups)
    return _teams(event)


@router.get("/events/{code}/teams", response=answers(TeamsOut))
def get_teams(request: HttpRequest, code: str) -> dict[str, Any]:
    return _teams(access.at_event(caller(request), code)[1])


def _teams(event: Event) -> dict[str, Any]:
    every = [{**vars(row), **row.cells} for row in Teams(standings(event)).draw().rows]
    rows, others = [t for t in every if t["position"]], [t for t in every if not t["position"]]
    return {"count": event.team_count, "rows": rows, "others": others}
