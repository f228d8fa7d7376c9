"""The table of an event's or a championship's leaderboard, in its format's columns."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from clubs.boards import tables
from clubs.boards.tables import Row, Table
from clubs.events.competitors import DISQUALIFIED, NOT_STARTED, Competitor
from clubs.events.standings import Standings
from common.text import isolate
from common.wording import status_letters
from courses.models import Status
from courses.rows import BoardRow
from golfengine.scoring.formats import stroke
from golfengine.scoring.sides import Column


def title(result: Standings) -> str:
    named = _("%(format)s, net") if result.net else _("%(format)s, gross")
    return named % {"format": _(result.current.played_as.title)}


def table(result: Standings) -> Table:
    format_ = result.current.played_as
    lead = [tables.worded(column) for column in format_.columns(result.net)]
    parts = _round_columns(result.round_count) if result.round_count else tables.hole_columns()
    totals = [
        Column("thru", pgettext("holes finished", "Thru")),
        tables.worded(stroke.TOTAL),
        tables.worded(stroke.TO_PAR),
    ]
    if result.net:
        totals += [Column("strokes", _("Handicap"), "handicap"), tables.worded(stroke.NET)]
    totals += [column for column in lead if column not in totals]
    words = Column("status", _("Status"), "text"), Column("countback", _("Countback"), "text")
    state = tables.state_of(result.current.competition)
    return Table(
        title=title(result),
        state="live" if state == "final" and not result.final else state,
        who=_("Name"),
        columns=[words[0], *parts, *totals, words[1]],
        rows=[_row(competitor, row, parts) for competitor, row in result.rows],
        lead=lead,
        details=parts,
        phrase=format_.phrase,
        shorthand=shorthand(result),
    )


def shorthand(result: Standings) -> str:
    """The terms that its key explains."""
    terms = [result.current.played_as.shorthand, "tied"]
    terms += ["rounds"] if result.round_count else []
    terms += ["gross net handicap"] if result.net else ["gross"]
    return " ".join(terms)


def _round_columns(count: int) -> list[Column]:
    label = _("Round %(number)s")
    return [Column(f"round{n}", label % {"number": n}) for n in range(1, count + 1)]


def _row(competitor: Competitor, entry: BoardRow, parts: Sequence[Column]) -> Row:
    # No holes is no score, and 0 would be a very good one.
    cells: dict[str, Any] = dict(entry) if entry["thru"] else {"thru": 0}
    cells["status"] = status_letters(entry["status"])
    cells.update(zip((c.key for c in parts), entry.get("rounds", entry["scores"]), strict=False))
    cells["countback"] = _countback(entry.get("countback"))
    name, status, note = entry["player"]["name"], entry["status"], entry.get("note", "")
    row = Row(
        name,
        cells,
        entry.get("position"),
        entry.get("tied", False),
        entry.get("countback"),
        status="" if status == Status.PLAYING else cells["status"],
        members=[competitor.entry.member_id],
        played=status != NOT_STARTED,
        note="" if status == DISQUALIFIED else note,
        reason=note if status == DISQUALIFIED else "",
    )
    return row if row.position or not row.played else replace(row, sentence=_sentence(entry))


def _countback(step: str | None) -> str | None:
    if step is None:
        return None
    steps = {"last round": _("last round"), "last six": _("last six")}
    return (steps | {"last three": _("last three"), "last hole": _("last hole")}).get(step)


def _sentence(entry: BoardRow) -> str:
    if entry["status"] == Status.PLAYING:
        sentence = _("%(name)s: thru %(thru)s")
    elif entry["status"] == Status.FINISHED:
        sentence = _("%(name)s: %(total)s gross, without a position")
    else:
        sentence = "%(status)s %(name)s"
    worded = {"name": isolate(entry["player"]["name"]), "status": status_letters(entry["status"])}
    return sentence % {**entry, **worded}
