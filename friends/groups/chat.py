"""A few lines about a group's day and week, to paste into its chat."""

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from common.languages.formats import date_text
from common.text import isolate, numbered
from courses.board import Board
from courses.board_json import Entrant, entrant
from friends.groups.models import Group
from friends.groups.tables import PointsRow

_ROWS = 5
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def summary(group: Group, board: Board, week: list[PointsRow], url: str = "") -> str:
    heading = {"group": isolate(group.name), "date": date_text(board.facts["date"], "day")}
    lines = [_("⛳ %(group)s, %(date)s") % heading]
    for best in board.rows:
        if best.position and best.position <= _ROWS:
            place = _MEDALS.get(best.position, f"{best.position}.")
            score = "{net} ({total}\N{MINUS SIGN}{strokes})" if best.cells["strokes"] else "{total}"
            lines.append(f"{place} {_name(entrant(best))} {score.format_map(best.cells)}")
    if not board.finishers:
        lines.append(_("Nobody has finished yet."))
    if leaders := [row for row in week if row.points and row.position <= 3]:
        points = ", ".join(f"{_name(row.player)} {floatformat(row.points, -1)}" for row in leaders)
        lines.append(_("Points this week: %(leaders)s") % {"leaders": points})
    return "\n".join([*lines, url] if url else lines)


def _name(player: Entrant) -> str:
    return numbered(isolate(player["name"]), player["namesake"])
