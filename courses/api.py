"""Courses, rounds and leaderboards over HTTP."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import StrictInt

from common.limits.addresses import address_of
from common.ui.api import answers
from courses import boards, cards, competitions, pro
from courses.models import Competition, Scorecard
from courses.rows import Board, read_page
from golfengine import Rules, Undo
from golfengine.scoring.par import PAR
from golfengine.solver.ratings import Difficulty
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


class RoundOut(Schema):
    id: int
    ranked: bool


def describe(competition: Competition) -> dict[str, Any]:
    plain = ("code", "name", "undo", "hints", "sealed", "opens", "closes")
    return {name: getattr(competition, name) for name in plain} | {
        "deals": competition.public_deals,
        "rules": competition.course.rules,
        "rating": None if competition.secret else competition.course.rating,
        "par": PAR,
    }


def deals_text(deals: TypedDeals) -> str | None:
    return " ; ".join(map(str, deals)) if isinstance(deals, list) else deals


router = Router(tags=["courses"])


@router.post("/courses", response=answers(CourseOut, 201))
def create_course(request: HttpRequest, body: NewCourse) -> Status[dict[str, Any]]:
    """`difficulty` and `clearable` guide the pick when `deals` is absent."""
    competition = competitions.share_course(
        deals=deals_text(body.deals),
        creator=caller(request),
        address=address_of(request),
        **body.model_dump(exclude={"deals"}),
    )
    return Status(201, describe(competition))


@router.get("/courses/{code}", auth=None, response=answers(CourseOut))
def get_course(request: HttpRequest, code: str) -> dict[str, Any]:
    return describe(competitions.find(code))


@router.post("/courses/{code}/rounds", response=answers(RoundOut))
def start_round(request: HttpRequest, code: str) -> Scorecard:
    """The caller's unfinished round on this course, or else a new one."""
    return cards.start(competitions.find(code), caller(request))


@router.get("/courses/{code}/leaderboard", auth=None, response=answers(Board))
def get_leaderboard(request: HttpRequest, code: str, page: str = "1") -> Board:
    return boards.leaderboard_for(
        competitions.find(code), optional_caller(request), read_page(page)
    )


@router.get("/courses/{code}/pro", auth=None, response=answers(pro.ProCard))
def get_pro_card(request: HttpRequest, code: str) -> pro.ProCard:
    return pro.pro_card(competitions.find(code), optional_caller(request))
