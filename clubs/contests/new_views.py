"""The page that makes any competition, afresh or as a copy of an event."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone, translation

from clubs import access
from clubs.contests.forms import NewCompetitionForm
from clubs.contests.kinds import KINDS
from clubs.events.terms import Terms, later
from clubs.guards import for_organisers
from clubs.models import Event, Member
from common.languages.formats import date_text
from golfengine import Rules, Undo
from players.repeats import creates

_DATE_STYLES = "day and year", "short day and year", "day", "short day"


@creates
@for_organisers()
def new(request: HttpRequest, me: Member) -> HttpResponse:
    club, asked = me.club, request.GET.get("kind", "")
    kind = asked if asked in KINDS else "event"
    now = timezone.localtime(timezone=club.zone).replace(second=0, microsecond=0)
    usual = KINDS[kind]
    closes = max(now + timedelta(hours=usual.hours), now.replace(hour=usual.till, minute=0))
    return _page(request, me, Terms("", now, closes, Rules(club.rules), Undo(club.undo)), kind)


@creates
@for_organisers(access.at_event)
def copy(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    terms, zone = Terms.of(event), me.club.zone
    if terms.season and terms.season.ended:
        terms = replace(terms, season=None)
    if terms.deals:
        terms = replace(terms, difficulty=None, clearable=False)
    weeks = max(1, (timezone.now() - terms.closes).days // 7 + 1)
    moved = later(terms, 7 * weeks, zone)
    name = _redated(terms.name, terms.opens.astimezone(zone), moved.opens.astimezone(zone))
    return _page(request, me, replace(moved, name=name), "event")


def _page(request: HttpRequest, me: Member, start: Terms, kind: str) -> HttpResponse:
    with timezone.override(me.club.zone):
        form = NewCompetitionForm(request, me.club, start, kind)
        if request.method == "GET" and "preview" in request.GET:
            return JsonResponse(_preview(me, form, request.GET))
        if form.is_valid():
            with form.showing_refusals() as data:
                return redirect(form.chosen.plan(me, _named_terms(form), data).make())
        lengths = {code: {"hours": each.hours, "till": each.till} for code, each in KINDS.items()}
        context = {"me": me, "form": form, "lengths": lengths}
        return render(request, "clubs/new_competition.html", context)


def _preview(me: Member, form: NewCompetitionForm, values: QueryDict) -> dict[str, str]:
    """What the form would make as it stands, or else the first thing wrong with it."""
    form.preview(values)
    if form.is_valid():
        with form.showing_refusals() as data:
            terms = _named_terms(form)
            return {"sentence": form.chosen.plan(me, terms, data).sentence, "name": terms.name}
    name, errors = next(iter(form.errors.items()))
    fault = f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
    return {"sentence": fault, "name": ""}


def _named_terms(form: NewCompetitionForm) -> Terms:
    """A name that we suggested follows the date that was chosen."""
    terms, start = form.terms(), form.start
    opens = timezone.localtime(terms.opens) if 1 < terms.opens.year < 9999 else terms.opens
    if not terms.name:
        usual = form.chosen.usual_name % {"day": date_text(opens, "day"), "year": opens.year}
        return replace(terms, name=usual)
    if terms.name == start.name:
        return replace(terms, name=_redated(start.name, timezone.localtime(start.opens), opens))
    return terms


def _redated(name: str, old: datetime, new: datetime) -> str:
    for before, after in zip(_spellings(old.date()), _spellings(new.date()), strict=True):
        if found := re.search(rf"(?<!\w){re.escape(before)}(?!\w)", name, re.IGNORECASE):
            return name[: found.start()] + after + name[found.end() :]
    return name


def _spellings(day: date) -> list[str]:
    """The fullest first, in each language, since another organiser may have written it."""
    spellings = [day.isoformat(), f"{day:%d/%m/%Y}", f"{day.day}/{day.month}/{day.year}"]
    for language in (translation.get_language(), *dict(settings.LANGUAGES)):
        with translation.override(language):
            spellings += [date_text(day, style) for style in _DATE_STYLES]
    return spellings
