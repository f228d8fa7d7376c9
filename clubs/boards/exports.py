"""A board to take away: rows for a spreadsheet and a text for a chat."""

from collections.abc import Iterator, Sequence
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from clubs.events.competitors import NOT_STARTED
from common.text import isolate
from common.wording import status_letters
from courses.board import Board, Figure, Row
from courses.models import Status
from golfengine.scoring.sides import Column

_CHAT_LINES = 60
_ON_COUNTBACK = {
    "last round": gettext_lazy("%(place)s. %(name)s %(figures)s, ahead on the last round"),
    "last six": gettext_lazy("%(place)s. %(name)s %(figures)s, ahead on the last six"),
    "last three": gettext_lazy("%(place)s. %(name)s %(figures)s, ahead on the last three"),
    "last hole": gettext_lazy("%(place)s. %(name)s %(figures)s, ahead on the last hole"),
}
_UNPLACED = {
    Status.PLAYING.value: gettext_lazy("%(name)s: thru %(thru)s"),
    Status.FINISHED.value: gettext_lazy("%(name)s: %(total)s gross, without a position"),
}


def sheet_rows(board: Board) -> Iterator[list[object]]:
    """With the headings first. Numbers stay numbers."""
    columns = board.columns or [*board.lead, *board.details]
    ranked, of_cards = bool(board.lead), any(column.key == "thru" for column in columns)
    steps = {"last round": _("last round"), "last six": _("last six")}
    steps |= {"last three": _("last three"), "last hole": _("last hole")}
    yield [
        *[_("Position"), _("Tied")] * ranked,
        board.who or _("Name"),
        *[_("Status")] * of_cards,
        *(column.label for column in columns),
        *[_("Countback")] * of_cards,
        _("Note"),
    ]
    yes, letters = _("yes"), cache(status_letters)
    for row in board.rows:
        yield [
            *[row.position, yes if row.tied else None] * ranked,
            row.name,
            *([letters(row.status)] if of_cards else []),
            *(it.value if isinstance(it, Figure) else it for it in map(row.cell, columns)),
            *[steps.get(row.countback or "")] * of_cards,
            row.reason or row.note or _dropped(row, columns),
        ]


def chat_text(club: str, board: Board) -> str:
    stages = {"final": _("Results: %(board)s"), "cancelled": _("Cancelled: %(board)s")}
    stage = stages.get(board.state, _("So far: %(board)s")) % {"board": board.title}
    rows = [r for r in board.rows if r.position or r.sentence or r.status not in ("", NOT_STARTED)]
    lines = [f"{isolate(club)}: {isolate(board.name)}", stage]
    lines += [row.sentence or _chat_line(board, row) for row in rows[:_CHAT_LINES]]
    if (more := len(rows) - _CHAT_LINES) > 0:
        lines.append(ngettext("and %(count)s more", "and %(count)s more", more) % {"count": more})
    return "\n".join([*lines, board.footnote]).strip()


def figures(board: Board, row: Row) -> str:
    """Such as "47 (+2)" or "21 points"."""
    texts = [row.text(column) for column in board.lead]
    count = 1 if texts[0] == "1" else 2
    return ngettext(*board.phrase, count) % {"lead": texts[0], "second": texts[-1]}


def _dropped(row: Row, columns: Sequence[Column]) -> str | None:
    """A page strikes these out, which a file of numbers cannot."""
    if not row.cells.get("dropped"):
        return None
    weeks = (it.label for it in columns if it.index in row.cells["dropped"])
    return _("Dropped: %(weeks)s") % {"weeks": ", ".join(weeks)}


def _chat_line(board: Board, row: Row) -> str:
    if row.position:
        sentence = _ON_COUNTBACK.get(row.countback or "", "%(place)s. %(name)s %(figures)s")
    else:
        sentence = _UNPLACED.get(row.status, "%(place)s %(name)s")
    words = {"place": row.place, "name": isolate(row.name)}
    words["figures"] = figures(board, row) if row.position else ""
    return str(sentence) % {**row.cells, **words}
