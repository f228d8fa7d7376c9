"""Groups over HTTP."""

from datetime import date as Date

from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import StrictInt

from common.ui.api import answers
from courses import competitions
from courses.board_json import BoardOut, Entrant, as_json
from courses.models import daily_code
from friends.groups import membership
from friends.groups.days import read_day, read_month, week_of
from friends.groups.models import Group
from friends.groups.tables import Tables
from golfengine.scoring.par import HOLES
from players.api import caller


class NewGroup(Schema):
    name: str
    holes: StrictInt = HOLES
    strokes: bool = False


class GroupOut(Schema):
    code: str
    name: str
    invite: str
    holes: int
    strokes: bool


class GroupDayOut(BoardOut):
    """`closes` and `closed` are the group's own."""

    date: Date
    holes: int
    with_strokes: bool


class GroupTableRow(Schema):
    position: int
    tied: bool
    player: Entrant
    points: float
    played: int


class GroupTable(Schema):
    month: str
    rows: list[GroupTableRow]


class GroupWeek(Schema):
    monday: Date
    rows: list[GroupTableRow]


router = Router(tags=["friends"])


@router.post("/groups", response=answers(GroupOut, 201))
def create_group(request: HttpRequest, body: NewGroup) -> Status[Group]:
    return Status(201, membership.create(caller(request), body.name, body.holes, body.strokes))


@router.post("/group-invites/{invite}", response=answers(GroupOut))
def join_group(request: HttpRequest, invite: str) -> Group:
    return membership.join(membership.invited_to(invite), caller(request)).group


@router.get("/groups/{code}/daily", response=answers(GroupDayOut))
def get_group_daily(request: HttpRequest, code: str, date: str | None = None) -> BoardOut:
    """The members' rounds on the daily course of `date` (YYYY-MM-DD), or of today."""
    me, day = membership.in_group(caller(request), code), read_day(date)
    daily = competitions.find(daily_code(day))
    return as_json(Tables(me.group).daily(daily, caller(request)))


@router.get("/groups/{code}/week", response=answers(GroupWeek))
def get_group_week(request: HttpRequest, code: str, date: str | None = None) -> dict[str, object]:
    """Each member's best five days in the week of `date` (YYYY-MM-DD), or in this one."""
    me, day = membership.in_group(caller(request), code), read_day(date)
    return {"monday": week_of(day)[0], "rows": Tables(me.group).week(day)}


@router.get("/groups/{code}/table", response=answers(GroupTable))
def get_group_table(request: HttpRequest, code: str, month: str | None = None) -> dict[str, object]:
    """Points for `month` (YYYY-MM), or for this one, today included."""
    me, first = membership.in_group(caller(request), code), read_month(month)
    return {"month": first.isoformat()[:7], "rows": Tables(me.group).month(first)}
