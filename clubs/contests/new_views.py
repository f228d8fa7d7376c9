"""The page that makes any competition, afresh or as a copy of an event."""

from dataclasses import replace
from datetime import timedelta

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone

from clubs import access
from clubs.contests.forms import NewCompetitionForm
from clubs.contests.kinds import Plan
from clubs.events.terms import Terms, later
from clubs.guards import for_organisers
from clubs.models import Event, Member
from common.languages.formats import date_text
from golfengine import Rules, Undo
from players.repeats import creates


@creates
@for_organisers()
def new(request: HttpRequest, me: Member) -> HttpResponse:
    club = me.club
    now = timezone.localtime(timezone=club.zone).replace(second=0, microsecond=0)
    start = Terms("", now, now + timedelta(days=7), Rules(club.rules), Undo(club.undo))
    return _page(request, me, start)


@creates
@for_organisers(access.at_event)
def copy(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    terms = Terms.of(event)
    if terms.season and terms.season.ended:
        terms = replace(terms, season=None)
    if terms.deals:
        terms = replace(terms, difficulty=None, clearable=False)
    weeks = max(1, (timezone.now() - terms.closes).days // 7 + 1)
    return _page(request, me, later(terms, 7 * weeks, me.club.zone))


def _page(request: HttpRequest, me: Member, start: Terms) -> HttpResponse:
    with timezone.override(me.club.zone):
        form = NewCompetitionForm(request, me.club, start)
        if request.method == "GET" and "preview" in request.GET:
            return JsonResponse({"sentence": _sentence(me, form, request.GET)})
        if form.is_valid():
            with form.showing_refusals():
                return redirect(_plan(me, form).make())
        return render(request, "clubs/new_competition.html", {"me": me, "form": form})


def _sentence(me: Member, form: NewCompetitionForm, values: QueryDict) -> str:
    """What the form would make as it stands, or else the first thing wrong with it."""
    form.preview(values)
    if form.is_valid():
        with form.showing_refusals():
            return _plan(me, form).sentence
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])


def _plan(me: Member, form: NewCompetitionForm) -> Plan:
    terms = form.terms()
    opens = timezone.localtime(terms.opens) if 1 < terms.opens.year < 9999 else terms.opens
    usual = form.chosen.usual_name % {"day": date_text(opens, "day"), "year": opens.year}
    return form.chosen.plan(me, replace(terms, name=terms.name or usual), form.cleaned_data)
