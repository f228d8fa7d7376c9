"""Founding, reading and joining a club over HTTP."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from ninja import Body, Router, Schema, Status

from clubs import access
from clubs.club import founding
from clubs.members import joining
from clubs.models import Member
from common.limits.addresses import address_of
from common.ui.api import answers
from players.api import caller

router = Router(tags=["clubs"])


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


def _club(member: Member) -> dict[str, Any]:
    club = member.club
    plain = {"code": club.code, "name": club.name, "time_zone": club.time_zone}
    status = Member.Status.PENDING if member.waiting else member.status
    return plain | {"invite": club.invite if member.organiser else None, "status": status}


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
