"""Club handicaps over HTTP."""

from django.http import HttpRequest
from ninja import Router, Schema

from clubs import access
from clubs.handicaps import records
from common.ui.api import answers
from golfengine import Rules
from players.api import caller

router = Router(tags=["clubs"])


class HandicapOut(Schema):
    """Better than scratch is negative."""

    name: str
    handicap: float | None
    playing: int | None
    cards: int


@router.get("/clubs/{code}/handicaps", response=answers(list[HandicapOut]))
def get_handicaps(request: HttpRequest, code: str, rules: Rules | None = None) -> list[HandicapOut]:
    club = access.in_club(caller(request), code).club
    found = records.records(club, rules or Rules(club.rules))
    return [
        HandicapOut(
            name=member.name,
            handicap=None if record.value is None else float(record.value),
            playing=record.playing,
            cards=len(record.rounds),
        )
        for member in club.active_members
        for record in [found[member.pk]]
    ]
