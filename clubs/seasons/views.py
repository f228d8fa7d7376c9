"""Seasons, honours and handicaps."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from clubs import access
from clubs.guards import for_members, for_organisers
from clubs.models import Member, Season
from clubs.seasons import merit_table
from clubs.seasons.forms import SeasonForm
from common.ui import charts

_NAMED_LINES = 5


@for_members(access.in_season)
def page(request: HttpRequest, me: Member, season: Season) -> HttpResponse:
    table = merit_table.table(season)
    positions = table.positions_by_week()
    rows = [
        {
            "place": place,
            "name": table.names[place.entry.player],
            "mine": place.entry.player == me.pk,
            "played": sum(points is not None for points in place.entry.weeks),
            "weeks": [(p, week in place.entry.dropped) for week, p in enumerate(place.entry.weeks)],
            "positions": [week.get(place.entry.player) for week in positions],
        }
        for place in table.places
    ]
    winners = {week.current.pk: week.winners for week in table.weeks}
    context = {
        "me": me,
        "season": season,
        "table": table,
        "rows": rows,
        "schedule": [(event, winners.get(event.pk)) for event in table.events],
        "current": next((event for event in table.events if event.competition.live), None),
    }
    if len(positions) > 1 and rows:
        context |= _positions_chart(rows, len(positions))
    return render(request, "clubs/season.html", context)


@for_organisers()
def new(request: HttpRequest, me: Member) -> HttpResponse:
    return _form_page(request, me, Season(club=me.club, points=merit_table.POINTS), "New season")


@for_organisers(access.in_season)
def edit(request: HttpRequest, me: Member, season: Season) -> HttpResponse:
    return _form_page(request, me, season, "Order of merit")


@for_members()
def honours(request: HttpRequest, me: Member) -> HttpResponse:
    boards = {title: board for title, board in merit_table.honours(me.club).items() if board}
    return render(request, "clubs/honours.html", {"me": me, "boards": boards})


def _form_page(request: HttpRequest, me: Member, season: Season, heading: str) -> HttpResponse:
    points = " ".join(map(str, season.points))
    form = SeasonForm(request, initial={"name": season.name, "best": season.best, "points": points})
    if form.is_valid():
        with form.showing_refusals() as data:
            points_table = merit_table.read_points(data["points"])
            return redirect(merit_table.save(me, season, data["name"], points_table, data["best"]))
    back = (season if season.pk else season.club).get_absolute_url()
    context = {"form": form, "heading": heading, "button": "Save", "back": back}
    return render(request, "common/form_page.html", context)


def _positions_chart(rows: list[dict[str, Any]], weeks: int) -> dict[str, Any]:
    """The leaders and the viewer in colour, over the rest of the field in grey."""
    lines, legend = [], []
    for index, row in enumerate(rows[:50] + [row for row in rows[50:] if row["mine"]]):
        style = "yours" if row["mine"] else f"series-{index}" if index < _NAMED_LINES else "faint"
        points = [(week, position) for week, position in enumerate(row["positions"]) if position]
        lines.append(charts.Line(points, style))
        if style != "faint":
            legend.append((style, row["name"]))
    description = "Each member’s position after each event. A table of the figures follows."
    ends = ("Event 1", f"Event {weeks}")
    return {
        "chart": charts.line_chart(description, lines[::-1], ends, positions=True),
        "legend": legend,
    }
