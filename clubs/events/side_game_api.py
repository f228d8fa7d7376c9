"""An event's skins and teams over HTTP."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema

from clubs import access
from clubs.events import skins, team_results, teams
from clubs.events.api import members_with_ids
from clubs.events.competitors import Competitor
from clubs.events.standings import standings
from clubs.models import Event
from common.errors import NotFound
from common.text import shown_name
from common.ui.api import answers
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
    scores: list[int]
    total: int | None


class TeamsOut(Schema):
    count: int | None
    rows: list[TeamOut]
    others: list[TeamOut]


@router.get("/events/{code}/skins", response=answers(SkinsOut))
def get_skins(request: HttpRequest, code: str) -> dict[str, Any]:
    event = access.at_event(caller(request), code)[1]
    if not event.skins:
        raise NotFound(_("This event has no skins."))
    game = skins.play(standings(event))
    rows = [
        SkinsRow(
            position=p.position, tied=p.tied, player=_named(p.entry), skins=game.won_by(p.entry)
        )
        for p in game.places
    ]
    holes = [
        SkinsHole(
            hole=n, score=h.lowest, skins=h.skins, player=_named(h.winner) if h.winner else None
        )
        for n, h in enumerate(game.holes, start=1)
    ]
    return {"rows": rows, "holes": holes, "unclaimed": game.unclaimed}


@router.post("/events/{code}/teams", response=answers(TeamsOut))
def set_teams(request: HttpRequest, code: str, body: NewTeams) -> TeamsOut:
    """Replaces the teams, until the first card starts."""
    member, event = access.at_event(caller(request), code)
    access.organiser(member)
    found = iter(members_with_ids(event.club, [id_ for team in body.teams for id_ in team.players]))
    line_ups = [(team.name, [next(found) for _id in team.players]) for team in body.teams]
    teams.pick(member, event, body.count, line_ups)
    return _teams(event)


@router.get("/events/{code}/teams", response=answers(TeamsOut))
def get_teams(request: HttpRequest, code: str) -> TeamsOut:
    return _teams(access.at_event(caller(request), code)[1])


def _named(competitor: Competitor) -> Named:
    return Named(id=competitor.entrant, name=shown_name(competitor.name))


def _teams(event: Event) -> TeamsOut:
    every = [
        TeamOut(
            position=team.place.position if team.place else None,
            tied=bool(team.place and team.place.tied),
            countback=team.place.countback if team.place else None,
            name=team.name,
            players=[Named(id=player.id, name=player.name) for player in team.players],
            scores=list(team.card.scores) if team.card else [],
            total=sum(team.card.scores) if team.card else None,
        )
        for team in team_results.results(standings(event))
    ]
    rows, others = [t for t in every if t.position], [t for t in every if not t.position]
    return TeamsOut(count=event.team_count, rows=rows, others=others)
