"""Courses, rounds and leaderboards over HTTP."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import Field, StrictInt

from common.limits.addresses import address_of
from common.ui.api import answers
from courses import boards, cards, competitions, pro
from courses.board import read_page
from courses.board_json import BoardOut, as_json
from courses.models import Competition, Scorecard
from golfengine import Rules, Undo
from golfengine.solver.ratings import Difficulty
from golfengine.solver.rivals import RIVALS
from players.api import caller, optional_caller

TypedDeals = list[StrictInt | str] | str | None


class NewCourse(Schema):
    name: str
    deals: TypedDeals = None
    rules: Rules = Rules.STRICT
    undo: Undo = Undo.FREE
    hints: bool = True
    difficulty: Difficulty | None = None
    clearable: bool = False
    together: bool = False
    holes: Literal[3, 9] = 9
    rival: Annotated[StrictInt, Field(ge=min(RIVALS), le=max(RIVALS))] | None = None


class CourseOut(Schema):
    code: str
    name: str
    deals: list[str] | None
    rules: Rules
    undo: Undo
    hints: bool
    par: int
    rating: float | None
    sealed: bool
    opens: datetime | None
    closes: datetime | None


class PublicCourseOut(CourseOut):
    """A `together` course has no `opens` until it is started. `rematch` is a course's code."""

    together: bool
    rematch: str | None
    holes: int
    rival: int | None


class NewCourseOut(PublicCourseOut):
    """`ignored` names the fields that had no effect, because `deals` was given."""

    ignored: list[str] = []


class RoundOut(Schema):
    id: int
    ranked: bool


def describe(competition: Competition) -> dict[str, Any]:
    plain = ("code", "undo", "hints", "sealed", "opens", "closes")
    return {name: getattr(competition, name) for name in plain} | {
        "name": competition.api_name,
        "deals": None if competition.secret else competition.course.deal_numbers.split(),
        "rules": competition.course.rules,
        "rating": None if competition.secret else competition.course.rating,
        "par": competition.par,
    }


def describe_public(competition: Competition) -> dict[str, Any]:
    rematch = competition.rematch.code if competition.rematch else None
    plain = {name: getattr(competition, name) for name in ("together", "holes", "rival")}
    return describe(competition) | plain | {"rematch": rematch}


def ignored_fields(body: Schema) -> dict[str, list[str]]:
    """Asking for a kind of course along with its `deals` is allowed, and the answer owns up."""
    given = body.model_dump()
    ignored = [name for name in ("difficulty", "clearable") if given[name]]
    return {"ignored": ignored} if ignored and given["deals"] is not None else {}


def deals_text(deals: TypedDeals) -> str | None:
    return " ; ".join(map(str, deals)) if isinstance(deals, list) else deals


router = Router(tags=["courses"])


@router.post("/courses", response=answers(NewCourseOut, 201), exclude_unset=True)
def create_course(request: HttpRequest, body: NewCourse) -> Status[dict[str, Any]]:
    """`difficulty` and `clearable` guide the pick when `deals` is absent."""
    competition = competitions.share_course(
        deals=deals_text(body.deals),
        creator=caller(request),
        address=address_of(request),
        **body.model_dump(exclude={"deals"}),
    )
    return Status(201, describe_public(competition) | ignored_fields(body))


@router.get("/courses/{code}", auth=None, response=answers(PublicCourseOut))
def get_course(request: HttpRequest, code: str) -> dict[str, Any]:
    return describe_public(competitions.find(code))


@router.post("/courses/{code}/start", response=answers(PublicCourseOut))
def start_course(request: HttpRequest, code: str) -> dict[str, Any]:
    """The maker of a `together` course starts it. Play opens five seconds later."""
    competition = competitions.find(code)
    competitions.start_together(competition, caller(request))
    return describe_public(competition)


@router.post("/courses/{code}/rounds", response=answers(RoundOut))
def start_round(request: HttpRequest, code: str) -> Scorecard:
    """The caller's unfinished round on this course, or else a new one."""
    return cards.start(competitions.find(code), caller(request))


@router.get("/courses/{code}/leaderboard", auth=None, response=answers(BoardOut))
def get_leaderboard(request: HttpRequest, code: str, page: str = "1") -> BoardOut:
    competition, player = competitions.find(code), optional_caller(request)
    return as_json(boards.leaderboard(competition, read_page(page), player))


@router.get("/courses/{code}/pro", auth=None, response=answers(pro.ProCard))
def get_pro_card(request: HttpRequest, code: str) -> pro.ProCard:
    return pro.pro_card(competitions.find(code), optional_caller(request))
