"""A leaderboard as the API, the sockets and the browser get it."""

from collections.abc import Sequence
from typing import Any, NotRequired, cast

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import with_config

# Pydantic, which describes these in OpenAPI, needs this TypedDict before Python 3.12.
from typing_extensions import TypedDict

from common.wording import handicap_text
from courses.board import Board, Row
from courses.models import Status
from golfengine.scoring.sides import Column


class Entrant(TypedDict):
    id: int
    name: str
    namesake: int


# A format may add figures of its own.
@with_config(extra="allow")
class RowOut(TypedDict):
    """`total` and `to_par` cover the `thru` holes in `scores`, before any handicap."""

    player: Entrant
    round: int | None
    scores: list[int]
    thru: int
    total: int
    to_par: int
    status: str
    place: str
    says: str
    on_the_course: NotRequired[bool]
    note: NotRequired[str]
    position: NotRequired[int]
    tied: NotRequired[bool]
    countback: NotRequired[str | None]
    points: NotRequired[int | float]
    pace: NotRequired[int]
    handicap: NotRequired[int | None]
    strokes: NotRequired[int]
    net: NotRequired[int]
    net_to_par: NotRequired[int]
    rounds: NotRequired[list[int | None]]


class ColumnOut(TypedDict):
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


class BoardOut(TypedDict):
    name: str
    title: str
    state: str
    columns: list[ColumnOut]
    par: int
    rows: list[RowOut]
    others: list[RowOut]
    page: int
    pages: int
    finishers: int
    opens: str | None
    closes: str | None
    upcoming: bool
    closed: bool
    cancelled: bool
    rematch: NotRequired[str | None]
    matches: NotRequired[list[MatchState]]
    format: NotRequired[str]
    scoring: NotRequired[str]
    round_count: NotRequired[int]
    yet_to_play: NotRequired[list[Entrant]]
    yet_to_play_count: NotRequired[int]
    me: NotRequired[RowOut | None]


def as_json(board: Board) -> BoardOut:
    competition = board.competition
    assert competition, "only a leaderboard has this shape"
    out: dict[str, Any] = {
        name: getattr(board, name)
        for name in ("name", "title", "state", "page", "pages", "finishers")
    } | {
        "columns": _columns(board.lead),
        "par": competition.par,
        "rows": [_row(row, board.lead) for row in board.rows if row.position],
        "others": [_row(row, board.lead) for row in board.rows if not row.position],
        "me": board.me and _row(board.me, board.lead),
        "opens": competition.opens.isoformat() if competition.opens else None,
        "closes": competition.closes.isoformat() if competition.closes else None,
        "upcoming": competition.upcoming,
        "closed": competition.closed,
        "cancelled": competition.cancelled,
    }
    return cast(BoardOut, out | dict(board.facts))


def entrant(row: Row) -> Entrant:
    return {"id": row.id, "name": row.name, "namesake": row.namesake}


def _columns(columns: Sequence[Column]) -> list[ColumnOut]:
    return [{"key": each.key, "label": each.label, "kind": each.kind} for each in columns]


def _row(row: Row, columns: Sequence[Column]) -> dict[str, Any]:
    out = {"player": entrant(row), **row.cells, "status": row.status, "place": row.place}
    out["says"] = _says(row, {column.key for column in columns})
    if note := row.reason or row.note:
        out["note"] = note
    if row.position:
        out |= {"position": row.position, "tied": row.tied, "countback": row.countback}
    return out


def _says(row: Row, shown: set[str]) -> str:
    """Its small print, with the figures that have no column."""
    cells, said = row.cells, []
    if row.status == Status.PLAYING:
        after = ngettext("after %(thru)s hole", "after %(thru)s holes", cells["thru"]) % cells
        said.append(after if cells["thru"] else _("on the first hole"))
    if cells["thru"] and "pace" in cells and "pace" not in shown:
        said.append(_("heading for %(pace)s") % cells)
    if "strokes" in cells and "handicap" in cells:
        said.append(_("handicap %(strokes)s") % {"strokes": handicap_text(cells["strokes"])})
    if cells["thru"] and not shown & {"total", "pace"}:
        said.append(_("gross %(total)s") % cells)
    return " · ".join(said + row.remarks)
