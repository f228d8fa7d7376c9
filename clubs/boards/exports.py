"""A board to take away: rows for a spreadsheet and a text for a chat."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.boards.tables import Figure, Row, Table, written
from clubs.models import Contest
from common.text import isolate

_CHAT_LINES = 60


def sheet_rows(table: Table) -> Iterator[list[object]]:
    """With the headings first. Numbers stay numbers."""
    ranked = bool(table.lead)
    headings = [table.who, *(column.label for column in table.columns), _("Note")]
    yield [_("Position"), _("Tied"), *headings] if ranked else [*headings]
    for row in table.rows:
        cells = (row.cells.get(column.key) for column in table.columns)
        values = [cell.value if isinstance(cell, Figure) else cell for cell in cells]
        place = [row.position, _("yes") if row.tied else None] if ranked else []
        yield [*place, row.name, *values, row.reason or row.note or None]


def chat_text(contest: Contest, table: Table) -> str:
    stages = {"final": _("Results: %(board)s"), "cancelled": _("Cancelled: %(board)s")}
    stage = stages.get(table.state, _("So far: %(board)s")) % {"board": table.title}
    rows = [row for row in table.rows if row.position or row.sentence]
    lines = [f"{isolate(contest.club.name)}: {isolate(contest.name)}", stage]
    lines += [row.sentence or _chat_line(table, row) for row in rows[:_CHAT_LINES]]
    if (more := len(rows) - _CHAT_LINES) > 0:
        lines.append(ngettext("and %(count)s more", "and %(count)s more", more) % {"count": more})
    return "\n".join([*lines, table.footnote]).strip()


def figures(table: Table, row: Row) -> str:
    """Such as "47 (+2)" or "21 points"."""
    texts = [written(column, row.cells.get(column.key)) for column in table.lead]
    count = 1 if texts[0] == "1" else 2
    return ngettext(*table.phrase, count) % {"lead": texts[0], "second": texts[-1]}


def _chat_line(table: Table, row: Row) -> str:
    sentences = {
        "last round": _("%(place)s. %(name)s %(figures)s, ahead on the last round"),
        "last six": _("%(place)s. %(name)s %(figures)s, ahead on the last six"),
        "last three": _("%(place)s. %(name)s %(figures)s, ahead on the last three"),
        "last hole": _("%(place)s. %(name)s %(figures)s, ahead on the last hole"),
    }
    sentence = sentences.get(row.countback or "", "%(place)s. %(name)s %(figures)s")
    return sentence % {
        "place": row.place,
        "name": isolate(row.name),
        "figures": figures(table, row),
    }
