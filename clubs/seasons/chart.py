"""Positions week by week: the leaders and the viewer in colour, over those chasing in grey."""

from typing import Any

from django.utils.translation import gettext as _

from clubs.models import Member, Season
from clubs.seasons.merit_table import Division, MeritTable
from clubs.seasons.tables import week_labels
from common.ui import charts
from golfengine.scoring import merit

_NAMED_LINES = 5
_LINES = 20
_WEEKS = 53


def positions(season: Season, found: MeritTable, division: Division, me: Member) -> dict[str, Any]:
    if len(found.weeks) < 2 or not division.places:
        return {}
    by_week = merit.positions_by_week(division.awards, season.best)[-_WEEKS:]
    labels = week_labels(season, found.events)
    weeks = [labels[week.pk] for week in found.weeks[-_WEEKS:]]
    members = [place.entry.player for place in division.places]
    lines, named = [], []
    for index, member in enumerate(members[:_LINES] + [m for m in members[_LINES:] if m == me.pk]):
        style = (
            "yours" if member == me.pk else f"series-{index}" if index < _NAMED_LINES else "faint"
        )
        places = [week.get(member) for week in by_week]
        lines.append(charts.Line([(at, place) for at, place in enumerate(places) if place], style))
        if style != "faint":
            named.append((style, found.name(member), places[::-1]))
    description = _("The leaders’ positions after each event. A table of the figures follows.")
    chart = charts.line_chart(description, lines[::-1], (weeks[0], weeks[-1]), positions=True)
    return {"chart": chart, "charted": named, "charted_weeks": weeks[::-1]}
