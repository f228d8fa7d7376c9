"""The shape of a leaderboard, as the API, the sockets and the pages all get it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NotRequired

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import with_config

# Pydantic, which describes these in OpenAPI, needs this TypedDict before Python 3.12.
from typing_extensions import TypedDict

from courses import notes
from courses.models import Competition, Scorecard
from golfengine.scoring.formats import stroke
from golfengine.scoring.par import PAR, to_par
from golfengine.scoring.sides import Format

PAGE_SIZE = 100
MAX_PAGE = 1_000_000

_AWAY_AFTER = timedelta(minutes=10)


class Entrant(TypedDict):
    id: int
    name: str
    namesake: int


# A format may add figures of its own.
@with_config(extra="allow")
class BoardRow(TypedDict):
    """`total` and `to_par` cover the `thru` holes in `scores`, before any handicap."""

    player: Entrant
    round: int | None
    scores: list[int]
    thru: int
    total: int
    to_par: int
    status: str
    on_the_course: NotRequired[bool]
    note: NotRequired[str]
    position: NotRequired[int]
    tied: NotRequired[bool]
    countback: NotRequired[str | None]
    points: NotRequired[int]
    pace: NotRequired[int]
    handicap: NotRequired[int | None]
    strokes: NotRequired[int]
    net: NotRequired[int]
    net_to_par: NotRequired[int]
    rounds: NotRequired[list[int | None]]


class BoardColumn(TypedDict):
    """`key` names a field of the rows."""

    key: str
    label: str
    kind: str


class MatchState(TypedDict):
    """`lead` is the holes by which the first of the `players` is ahead."""

    players: list[Entrant]
    lead: int
    thru: int
    winner: int | None
    result: str | None


class Board(TypedDict):
    name: str
    columns: list[BoardColumn]
    par: int
    rows: list[BoardRow]
    others: list[BoardRow]
    page: int
    pages: int
    finishers: int
    opens: str | None
    closes: str | None
    upcoming: bool
    closed: bool
    cancelled: bool
    rematch: NotRequired[str | None]
    leading: NotRequired[list[BoardRow]]
    matches: NotRequired[list[MatchState]]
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
    entry = blank_entry(card.entrant, card.shown_name, card.status, card.scores)
    entry["player"]["namesake"] = card.namesake
    entry["round"] = card.pk
    entry["on_the_course"] = on_the_course(card)
    if card.note:
        entry["note"] = notes.words(card.note, len(card.scores))
    return entry


def on_the_course(card: Scorecard) -> bool:
    """Playing now, as against having left a round to finish later."""
    return card.playing and timezone.now() - (card.moved or card.started) < _AWAY_AFTER


def board_columns(format_: Format, net: bool) -> list[BoardColumn]:
    return [{"key": c.key, "label": _(c.label), "kind": c.kind} for c in format_.columns(net)]


def empty_board(competition: Competition, page: int, finishers: int, others: int) -> Board:
    """Pages run through the positioned rows and on into the others."""
    return {
        "name": competition.api_name,
        "columns": board_columns(stroke.FORMAT, net=False),
        "par": PAR,
        "rows": [],
        "others": [],
        "page": page,
        "pages": max(1, -(-(finishers + others) // PAGE_SIZE)),
        "finishers": finishers,
        "opens": competition.opens.isoformat() if competition.opens else None,
        "closes": competition.closes.isoformat() if competition.closes else None,
        "upcoming": competition.upcoming,
        "closed": competition.closed,
        "cancelled": competition.cancelled,
    }
