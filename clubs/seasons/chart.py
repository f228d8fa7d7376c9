"""Positions week by week: the leaders and the viewer in colour, over those chasing in grey."""

from typing import Any

from django.utils.translation import gettext as _

from clubs.formats.merit import OrderOfMerit
from clubs.models import Member
from clubs.named import Named
from common.ui import charts
from golfengine.scoring import merit

_NAMED_LINES = 5
_LINES = 20
_WEEKS = 53


def positions(division: OrderOfMerit, me: Member) -> dict[str, Any]:
    found, members = division.weeks, list(division.positions())
    if len(found.counted) < 2 or not members:
        return {}
    members = members[:_LINES] + [each for each in members[_LINES:] if each == me.pk]
    by_week = merit.positions_by_week(division.awards, found.season.best, members)[-_WEEKS:]
    weeks = found.labels()[-_WEEKS:]
    lines, named = [], []
    for index, member in enumerate(members):
        style = (
            "yours" if member == me.pk else f"series-{index}" if index < _NAMED_LINES else "faint"
        )
        places = [week.get(member) for week in by_week]
        lines.append(charts.Line([(at, place) for at, place in enumerate(places) if place], style))
        if style != "faint":
            named.append(
                (style, Named(found.names[member], found.season.club.people[member]), places[::-1])
            )
    description = _("The leaders’ positions after each event. A table of the figures follows.")
    chart = charts.line_chart(description, lines[::-1], (weeks[0], weeks[-1]), positions=True)
    return {"chart": chart, "charted": named, "charted_weeks": weeks[::-1]}
