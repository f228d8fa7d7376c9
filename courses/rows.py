"""The shape of a leaderboard, as the API, the sockets and the pages all get it."""

from collections.abc import Sequence
from typing import NotRequired

# Pydantic, which describes these in OpenAPI, needs this TypedDict before Python 3.12.
from typing_extensions import TypedDict

from common.errors import Refusal
from courses.models import Competition, Scorecard
from golfengine.scoring.par import PAR, to_par

PAGE_SIZE = 100
MAX_PAGE = 1_000_000


class Entrant(TypedDict):
    id: int
    name: str
    namesake: int


class BoardRow(TypedDict):
    """`total` and `to_par` cover the `thru` holes in `scores`, before any handicap."""

    player: Entrant
    round: int | None
    scores: list[int]
    thru: int
    total: int
    to_par: int
    status: str
    note: NotRequired[str]
    position: NotRequired[int]
    tied: NotRequired[bool]
    countback: NotRequired[str | None]
    points: NotRequired[int]
    handicap: NotRequired[int | None]
    net: NotRequired[int]
    net_to_par: NotRequired[int]
    rounds: NotRequired[list[int | None]]


class Board(TypedDict):
    par: int
    rows: list[BoardRow]
    others: list[BoardRow]
    page: int
    pages: int
    finishers: int
    closes: str | None
    closed: bool
    format: NotRequired[str]
    scoring: NotRequired[str]
    round_count: NotRequired[int]
    yet_to_play: NotRequired[list[Entrant]]
    yet_to_play_count: NotRequired[int]
    me: NotRequired[BoardRow | None]


def blank_entry(entrant: int, name: str, status: str, scores: Sequence[int] = ()) -> BoardRow:
    return {
        "player": {"id": entrant, "name": name, "namesake": 1},
        "round": None,
        "scores": list(scores),
        "thru": len(scores),
        "total": sum(scores),
        "to_par": to_par(scores),
        "status": status,
    }


def entry_for(card: Scorecard) -> BoardRow:
    entry = blank_entry(card.entrant, card.name, card.status, card.scores)
    entry["player"]["namesake"] = card.namesake
    entry["round"] = card.pk
    if card.note:
        entry["note"] = card.note
    return entry


def empty_board(competition: Competition, page: int, finishers: int, others: int) -> Board:
    """Pages run through the positioned rows and on into the others."""
    return {
        "par": PAR,
        "rows": [],
        "others": [],
        "page": page,
        "pages": max(1, -(-(finishers + others) // PAGE_SIZE)),
        "finishers": finishers,
        "closes": competition.closes.isoformat() if competition.closes else None,
        "closed": competition.closed,
    }


def read_page(text: str | None) -> int:
    if not text:
        return 1
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_PAGE):
        raise Refusal("bad_page", f"The page must be a whole number from 1 to {MAX_PAGE}.")
    return int(text)
