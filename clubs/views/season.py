"""Seasons, honours and handicaps."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from clubs import access, handicaps, seasons
from clubs.forms import HandicapForm, SeasonForm
from clubs.models import Member, Season
from clubs.views.guards import for_members, for_organisers
from common import charts
from golfengine import Rules
from golfengine.handicap import MAX_CARDS, MIN_CARDS, handicap_text
from golfengine.rating import MEAN_RATING

_NAMED_LINES = 5


@for_members(access.in_season)
def page(request: HttpRequest, me: Member, season: Season) -> HttpResponse:
    table = seasons.table(season)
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
    return _form_page(request, me, Season(club=me.club, points=seasons.POINTS), "New season")


@for_organisers(access.in_season)
def edit(request: HttpRequest, me: Member, season: Season) -> HttpResponse:
    return _form_page(request, me, season, "Order of merit")


@for_members()
def honours(request: HttpRequest, me: Member) -> HttpResponse:
    boards = {title: board for title, board in seasons.honours(me.club).items() if board}
    return render(request, "clubs/honours.html", {"me": me, "boards": boards})


@for_members()
def handicap_list(request: HttpRequest, me: Member) -> HttpResponse:
    rules = _chosen_rules(request, me)
    records = handicaps.records(me.club, rules)
    rows = [(member, records[member.pk]) for member in me.club.active_members]
    rows.sort(key=lambda row: (row[1].value is None, row[1].value or 0))
    context = {"me": me, "rules": rules, "rule_sets": list(Rules), "rows": rows}
    return render(request, "clubs/handicaps.html", context)


@for_members()
def handicap(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    member, rules = access.fellow(me, member_id), _chosen_rules(request, me)
    record = handicaps.record_of(member, rules)
    starting = "" if record.starting is None else handicap_text(record.starting)
    form = HandicapForm(request, initial={"value": starting})
    if request.method == "POST":
        access.organiser(me)
    if form.is_valid():
        handicaps.set_starting(me, member, rules, form.cleaned_data["value"])
        messages.success(request, "Saved, and noted in the club’s log.")
        return redirect(request.get_full_path())
    worked_out = record.worked_out
    counted = worked_out.counted if worked_out else ()
    rounds = [(round_, index in counted) for index, round_ in enumerate(record.rounds)]
    context = {
        "me": me,
        "member": member,
        "rules": rules,
        "record": record,
        "worked_out": worked_out,
        "rounds": rounds[-MAX_CARDS:][::-1],
        "needed": MIN_CARDS - len(rounds),
        "mean_rating": MEAN_RATING[rules],
        "form": form,
    }
    return render(request, "clubs/handicap.html", context)


def _chosen_rules(request: HttpRequest, me: Member) -> Rules:
    asked = request.GET.get("rules")
    return Rules(asked if asked in list(Rules) else me.club.rules)


def _form_page(request: HttpRequest, me: Member, season: Season, heading: str) -> HttpResponse:
    points = " ".join(map(str, season.points))
    form = SeasonForm(request, initial={"name": season.name, "best": season.best, "points": points})
    if form.is_valid():
        with form.showing_refusals() as data:
            points_table = seasons.read_points(data["points"])
            return redirect(seasons.save(me, season, data["name"], points_table, data["best"]))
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
