"""Events over HTTP."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status

from clubs import access
from clubs.boards import tabs
from clubs.events import entries, planning
from clubs.events.terms import Terms
from clubs.models import Championship, Club, Event, Member, Season
from clubs.tablets import playing, recognising
from common.errors import NotFound, Refusal
from common.ui.api import answers
from courses import pro
from courses.api import CourseOut, RoundOut, TypedDeals, deals_text, describe, ignored_fields
from courses.board import read_page
from courses.board_json import BoardOut, as_json
from courses.models import Scorecard
from golfengine import Rules, Undo
from golfengine.scoring import formats
from golfengine.solver.ratings import Difficulty
from players.api import TokenRequired, caller

if TYPE_CHECKING:
    FormatCode = str
else:
    FormatCode = Literal[*formats.FORMATS]


class Window(Schema):
    """A time without an offset is in the club's time zone."""

    name: str
    opens: datetime
    closes: datetime
    rules: Rules | None = None
    undo: Undo | None = None
    hints: bool = False
    format: FormatCode = formats.DEFAULT
    net: bool = False
    walk_ins: bool = False
    skins: bool = False
    note: str = ""
    difficulty: Difficulty | None = None
    clearable: bool = False


class NewEvent(Window):
    """Sealed unless `deals` is given."""

    deals: TypedDeals = None


class EventOut(CourseOut):
    club: str
    format: FormatCode
    skins: bool
    note: str
    net: bool
    walk_ins: bool
    cancelled: bool


class NewEventOut(EventOut):
    ignored: list[str] = []


class RunOut(Schema):
    code: str
    name: str
    events: list[EventOut]


class Admission(Schema):
    player: int


def describe_event(event: Event) -> dict[str, Any]:
    own = {name: getattr(event, name) for name in ("format", "net", "walk_ins", "skins", "note")}
    extra = {"club": event.club.code, "cancelled": event.competition.cancelled}
    return describe(event.competition) | own | extra


def describe_run(run: Championship | Season) -> dict[str, Any]:
    found = run.events.select_related("club", "competition__course").order_by("competition__opens")
    return {
        "code": run.code,
        "name": run.name,
        "events": [describe_event(event) for event in found],
    }


def terms_from(club: Club, body: Window, **more: Any) -> Terms:
    given = body.model_dump(include=set(Window.model_fields))
    for name in ("opens", "closes"):
        given[name] = given[name].replace(tzinfo=given[name].tzinfo or club.zone)
    given |= {"rules": body.rules or Rules(club.rules), "undo": body.undo or Undo(club.undo)}
    return Terms(**given, **more)


def organiser_calling(request: HttpRequest, code: str) -> Member:
    return access.organiser(access.in_club(caller(request), code))


def members_with_ids(club: Club, ids: Sequence[int]) -> list[Member]:
    """By their ids on leaderboards."""
    members = {member.entrant: member for member in club.active_members}
    if strangers := [id_ for id_ in ids if id_ not in members]:
        message = _("Player %(id)s is not a member of this club.") % {"id": strangers[0]}
        raise Refusal("bad_players", message, field="players")
    return [members[id_] for id_ in ids]


router = Router(tags=["clubs"])


@router.post("/clubs/{code}/events", response=answers(NewEventOut, 201), exclude_unset=True)
def create_event(request: HttpRequest, code: str, body: NewEvent) -> Status[dict[str, Any]]:
    organiser = organiser_calling(request, code)
    course = {"deals": deals_text(body.deals), "sealed": body.deals is None}
    terms = terms_from(organiser.club, body, **course)
    return Status(201, describe_event(planning.create(organiser, terms)) | ignored_fields(body))


@router.get("/events/{code}", response=answers(EventOut))
def get_event(request: HttpRequest, code: str) -> dict[str, Any]:
    return describe_event(access.at_event(caller(request), code)[1])


@router.post("/events/{code}/rounds", response=answers(RoundOut))
def start_event_round(request: HttpRequest, code: str) -> Scorecard:
    return entries.start(*access.at_event(caller(request), code))


@router.post("/events/{code}/admissions", response=answers(EventOut))
def admit_latecomer(request: HttpRequest, code: str, body: Admission) -> dict[str, Any]:
    """An organiser lets a player who joined after the opening play."""
    member, event = access.at_event(caller(request), code)
    access.organiser(member)
    latecomer = event.club.active_members.filter(player__id=body.player).first()
    if latecomer is None:
        raise NotFound(_("That player is not a member of this club."))
    entries.admit(member, event, latecomer.pk)
    return describe_event(event)


@router.get(
    "/events/{code}/leaderboard",
    auth=[recognising.TabletToken(), TokenRequired()],
    url_name="tablet-or-member-board",
    response=answers(BoardOut),
)
def get_event_board(
    request: HttpRequest, code: str, page: str = "1", scoring: str | None = None
) -> BoardOut:
    if tablet := recognising.behind(request):
        viewer, event = None, playing.find_event(tablet.club, code)
    else:
        member, event = access.at_event(caller(request), code)
        viewer = member.pk
    return as_json(tabs.leaderboard(event, scoring).on_page(read_page(page), viewer))


@router.get("/events/{code}/pro", response=answers(pro.ProCard))
def get_event_pro_card(request: HttpRequest, code: str) -> pro.ProCard:
    return pro.pro_card(access.at_event(caller(request), code)[1].competition, caller(request))
