"""Tablets over HTTP."""

from typing import Annotated, Any

from django.db.models import Q
from django.http import HttpRequest
from ninja import Body, Field, Router, Schema, Status

from clubs.events.api import EventOut, describe_event, members_with_ids, organiser_calling
from clubs.models.members import MAX_MEMBERS
from clubs.tablets import managing, playing, turns
from clubs.tablets.recognising import TabletRequired
from common.ui.api import answers
from courses.api import RoundOut
from courses.models import Scorecard

router = Router(tags=["clubs"])


class NewTablet(Schema):
    players: Annotated[list[int], Field(max_length=MAX_MEMBERS)] = []


class NewTabletOut(Schema):
    id: int
    token: str


class Listed(Schema):
    id: int
    name: str


class TabletOut(Schema):
    club: str
    players: list[Listed]
    events: list[EventOut]


class TeeOff(Schema):
    event: str
    player: int


@router.post("/clubs/{code}/tablets", response=answers(NewTabletOut, 201))
def make_tablet(
    request: HttpRequest, code: str, body: Body[NewTablet | None] = None
) -> Status[dict[str, Any]]:
    """`players` may use the club's tablets from now on, as members with no device always may."""
    organiser = organiser_calling(request, code)
    members = members_with_ids(organiser.club, body.players if body else [])
    tablet, token = managing.make_for_a_script(organiser, members)
    return Status(201, {"id": tablet.pk, "token": token})


@router.get("/tablet", auth=TabletRequired(), url_name="tablet", response=answers(TabletOut))
def get_tablet(request: Any) -> dict[str, Any]:
    club = request.auth.club
    return {
        "club": club.code,
        "players": [{"id": each.entrant, "name": each.name} for each in playing.listed(club)],
        "events": [describe_event(event) for event in playing.open_events(club)],
    }


@router.post(
    "/tablet/rounds", auth=TabletRequired(), url_name="tablet-rounds", response=answers(RoundOut)
)
def start_tablet_round(request: Any, body: TeeOff) -> Scorecard:
    club = request.auth.club
    # A name's negative id still holds after its first round has given it a player.
    member = playing.find_member(club, Q(player__id=body.player) | Q(pk=-body.player))
    card = playing.start(member, playing.find_event(club, body.event))
    turns.note_use(request.auth)
    return card
