"""Clubs, events and seasons over HTTP."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from ninja import Body, Router, Schema, Status

from clubs import access, entering, events, founding, handicaps, joining, schedules, seasons
from clubs.models import Championship, Club, Event, Member, Season
from clubs.standings import standings
from common.addresses import address_of
from common.api import answers
from common.errors import NotFound
from courses import pro
from courses.api import CourseOut, RoundOut, TypedDeals, deals_text, describe
from courses.entries import Board, read_page
from courses.models import Scorecard
from golfengine import Rules, Undo
from golfengine.formats import Format
from golfengine.rating import Difficulty
from players.api import caller


class NewClub(Schema):
    name: str
    time_zone: str | None = None


class ClubOut(Schema):
    """Only organisers are told the `invite`."""

    code: str
    name: str
    time_zone: str
    invite: str | None
    status: str


class Joining(Schema):
    name: str | None = None


class Window(Schema):
    """A time without an offset is in the club's time zone."""

    name: str
    opens: datetime
    closes: datetime
    rules: Rules | None = None
    undo: Undo | None = None
    hints: bool = False
    format: Format = Format.STROKE
    net: bool = False
    walk_ins: bool = False


class NewEvent(Window):
    """Sealed unless `deals` is given."""

    deals: TypedDeals = None
    difficulty: Difficulty | None = None
    clearable: bool = False


class NewSeries(Window):
    weeks: int
    best: int | None = None


class NewChampionship(Window):
    rounds: int
    days_apart: int = 7
    cut_after: int | None = None
    cut_size: int | None = None


class EventOut(CourseOut):
    club: str
    format: Format
    net: bool
    walk_ins: bool
    cancelled: bool


class RunOut(Schema):
    code: str
    name: str
    events: list[EventOut]


class MeritRow(Schema):
    """`weeks` follows the season's closed events, and `dropped` indexes it."""

    name: str
    position: int
    tied: bool
    points: float
    weeks: list[float | None]
    dropped: list[int]


class SeasonOut(RunOut):
    rows: list[MeritRow]


class HandicapOut(Schema):
    """Better than scratch is negative."""

    name: str
    handicap: float | None
    playing: int | None
    cards: int


class Admission(Schema):
    player: int


def _club(member: Member) -> dict[str, Any]:
    club = member.club
    plain = {"code": club.code, "name": club.name, "time_zone": club.time_zone}
    return plain | {"invite": club.invite if member.organiser else None, "status": member.status}


def _event(event: Event) -> dict[str, Any]:
    own = {name: getattr(event, name) for name in ("format", "net", "walk_ins")}
    extra = {"club": event.club.code, "cancelled": event.competition.cancelled}
    return describe(event.competition) | own | extra


def _run(run: Championship | Season) -> dict[str, Any]:
    found = run.events.select_related("club", "competition__course").order_by("competition__opens")
    return {"code": run.code, "name": run.name, "events": [_event(event) for event in found]}


def _terms(club: Club, body: Window, **more: Any) -> events.Terms:
    given = body.model_dump(include=set(Window.model_fields))
    for name in ("opens", "closes"):
        given[name] = given[name].replace(tzinfo=given[name].tzinfo or club.zone)
    given |= {"rules": body.rules or Rules(club.rules), "undo": body.undo or Undo(club.undo)}
    return events.Terms(**given, **more)


def _organiser(request: HttpRequest, code: str) -> Member:
    return access.organiser(access.in_club(caller(request), code))


router = Router(tags=["clubs"])


@router.post("/clubs", response=answers(ClubOut, 201))
def found_club(request: HttpRequest, body: NewClub) -> Status[dict[str, Any]]:
    zone = body.time_zone or settings.TIME_ZONE
    club = founding.found(caller(request), body.name, zone, address_of(request))
    return Status(201, _club(club.members.get()))


@router.get("/clubs/{code}", response=answers(ClubOut))
def get_club(request: HttpRequest, code: str) -> dict[str, Any]:
    return _club(access.in_club(caller(request), code))


@router.post("/invites/{invite}", response=answers(ClubOut))
def join_club(
    request: HttpRequest, invite: str, body: Body[Joining | None] = None
) -> dict[str, Any]:
    """Under the player's own name, unless `name` gives another. `status` may be `pending`."""
    player = caller(request)
    return _club(
        joining.join(joining.invited_to(invite), player, (body and body.name) or player.name)
    )


@router.get("/clubs/{code}/handicaps", response=answers(list[HandicapOut]))
def get_handicaps(request: HttpRequest, code: str, rules: Rules | None = None) -> list[HandicapOut]:
    club = access.in_club(caller(request), code).club
    records = handicaps.records(club, rules or Rules(club.rules))
    return [
        HandicapOut(
            name=member.name,
            handicap=None if record.value is None else float(record.value),
            playing=record.playing,
            cards=len(record.rounds),
        )
        for member in club.active_members
        for record in [records[member.pk]]
    ]


@router.post("/clubs/{code}/events", response=answers(EventOut, 201))
def create_event(request: HttpRequest, code: str, body: NewEvent) -> Status[dict[str, Any]]:
    organiser = _organiser(request, code)
    course = {"deals": deals_text(body.deals), "sealed": body.deals is None}
    design = {"difficulty": body.difficulty, "clearable": body.clearable}
    terms = _terms(organiser.club, body, **course, **design)
    return Status(201, _event(events.create(organiser, terms)))


@router.post("/clubs/{code}/series", response=answers(RunOut, 201))
def create_series(request: HttpRequest, code: str, body: NewSeries) -> Status[dict[str, Any]]:
    """`opens` and `closes` are the first week's. The answer's `code` is the season's."""
    organiser = _organiser(request, code)
    terms = _terms(organiser.club, body)
    return Status(201, _run(schedules.create_series(organiser, terms, body.weeks, body.best)))


@router.post("/clubs/{code}/championships", response=answers(RunOut, 201))
def create_championship(
    request: HttpRequest, code: str, body: NewChampionship
) -> Status[dict[str, Any]]:
    """`opens` and `closes` are the first round's. Each round is played as an event."""
    organiser = _organiser(request, code)
    shape = body.model_dump(exclude=set(Window.model_fields))
    made = schedules.create_championship(organiser, _terms(organiser.club, body), **shape)
    return Status(201, _run(made))


@router.get("/events/{code}", response=answers(EventOut))
def get_event(request: HttpRequest, code: str) -> dict[str, Any]:
    return _event(access.at_event(caller(request), code)[1])


@router.post("/events/{code}/rounds", response=answers(RoundOut))
def start_event_round(request: HttpRequest, code: str) -> Scorecard:
    return entering.start(*access.at_event(caller(request), code))


@router.post("/events/{code}/admissions", response=answers(EventOut))
def admit_latecomer(request: HttpRequest, code: str, body: Admission) -> dict[str, Any]:
    """An organiser lets a player who joined after the opening play."""
    member, event = access.at_event(caller(request), code)
    access.organiser(member)
    latecomer = event.club.active_members.filter(player__id=body.player).first()
    if latecomer is None:
        raise NotFound("That player is not a member of this club.")
    entering.admit(member, event, latecomer.pk)
    return _event(event)


@router.get("/events/{code}/leaderboard", response=answers(Board))
def get_event_board(
    request: HttpRequest, code: str, page: str = "1", scoring: str | None = None
) -> Board:
    member, event = access.at_event(caller(request), code)
    return standings(event, scoring).board(read_page(page), member)


@router.get("/events/{code}/pro", response=answers(pro.ProCard))
def get_event_pro_card(request: HttpRequest, code: str) -> pro.ProCard:
    return pro.pro_card(access.at_event(caller(request), code)[1].competition, caller(request))


@router.get("/championships/{code}", response=answers(RunOut))
def get_championship(request: HttpRequest, code: str) -> dict[str, Any]:
    return _run(access.at_championship(caller(request), code)[1])


@router.get("/championships/{code}/leaderboard", response=answers(Board))
def get_championship_board(
    request: HttpRequest, code: str, page: str = "1", scoring: str | None = None
) -> Board:
    member, championship = access.at_championship(caller(request), code)
    return standings(championship, scoring).board(read_page(page), member)


@router.get("/seasons/{code}", response=answers(SeasonOut))
def get_season(request: HttpRequest, code: str) -> dict[str, Any]:
    season = access.in_season(caller(request), code)[1]
    table = seasons.table(season)
    rows = [
        MeritRow(
            name=table.names[place.entry.player],
            position=place.position,
            tied=place.tied,
            points=float(place.entry.total),
            weeks=[None if points is None else float(points) for points in place.entry.weeks],
            dropped=sorted(place.entry.dropped),
        )
        for place in table.places
    ]
    return _run(season) | {"rows": rows}
