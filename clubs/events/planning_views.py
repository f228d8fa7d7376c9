"""An organiser's forms for events, series and championships."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import date
from django.utils import timezone
from django.views.decorators.http import require_POST

from clubs import access
from clubs.events import planning, schedules
from clubs.events.forms import ChampionshipForm, EventForm, SeriesForm, TermsForm
from clubs.events.planning import Terms
from clubs.guards import for_organisers
from clubs.models import Club, Event, Member
from common.errors import Conflict
from common.ui.forms import flashing_refusals
from golfengine import Rules, Undo


@for_organisers()
def new_event(request: HttpRequest, me: Member) -> HttpResponse:
    today = date(timezone.localtime(timezone=me.club.zone), "j F")
    form = EventForm(request, me.club, _defaults(me.club, f"Medal, {today}"))
    return _page(request, me, form, "New event", partial(_create_once, me))


@for_organisers(access.at_event)
def copy_event(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    terms = Terms.of(event)
    weeks = max(1, (timezone.now() - terms.closes).days // 7 + 1)
    form = EventForm(request, me.club, schedules.later(terms, 7 * weeks, me.club.zone))
    return _page(request, me, form, "Copy an event", partial(_create_once, me))


@for_organisers(access.at_event)
def edit_event(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    def save(terms: Terms, _: object) -> Event:
        planning.change(me, event, terms)
        return event

    if event.competition.closed or event.competition.cancelled:
        messages.error(request, "This event is over, so it can no longer be changed.")
        return redirect(event)
    locked = planning.locked(event)
    form = EventForm(request, me.club, Terms.of(event), event)
    return _page(request, me, form, "Change or extend", save, editing=event, locked=locked)


@require_POST
@for_organisers(access.at_event)
def cancel_event(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    with flashing_refusals(request):
        if "restore" in request.POST:
            planning.restore(me, event)
            messages.success(request, f"{event.name} is on again.")
        else:
            planning.cancel(me, event)
            messages.success(request, f"{event.name} is cancelled.")
    return redirect(event.season or event.championship or me.club)


@for_organisers()
def new_series(request: HttpRequest, me: Member) -> HttpResponse:
    form = SeriesForm(request, me.club, _defaults(me.club, "Weekly league"))

    def create(terms: Terms, data: dict[str, Any]) -> object:
        return schedules.create_series(me, terms, data["weeks"], data["best"])

    return _page(request, me, form, "New weekly series", create)


@for_organisers()
def new_championship(request: HttpRequest, me: Member) -> HttpResponse:
    start = _defaults(me.club, "Club championship")
    form = ChampionshipForm(
        request, me.club, replace(start, closes=start.closes - timedelta(days=1))
    )

    def create(terms: Terms, data: dict[str, Any]) -> object:
        shape = {name: data[name] for name in ("rounds", "days_apart", "cut_after", "cut_size")}
        return schedules.create_championship(me, terms, **shape)

    return _page(request, me, form, "New championship", create)


def _create_once(me: Member, terms: Terms, _: object) -> Event:
    """Going back and pressing Create again must not make a twin."""
    terms = planning.checked(terms)
    same = {f"competition__{name}": getattr(terms, name) for name in ("name", "opens", "closes")}
    if me.club.events.filter(competition__cancelled=False, **same).exists():
        message = "The club already has an event with this name and these times."
        raise Conflict("name_taken", message, field="name")
    return planning.create(me, terms)


def _defaults(club: Club, name: str) -> Terms:
    now = timezone.localtime(timezone=club.zone).replace(second=0, microsecond=0)
    return Terms(name, now, now + timedelta(days=7), Rules(club.rules), Undo(club.undo))


def _page(
    request: HttpRequest,
    me: Member,
    form: TermsForm,
    heading: str,
    save: Callable[[Terms, dict[str, Any]], Any],
    **context: Any,
) -> HttpResponse:
    with timezone.override(me.club.zone):
        if form.is_valid():
            with form.showing_refusals() as data:
                return redirect(save(form.terms(), data))
        context |= {"me": me, "form": form, "heading": heading}
        return render(request, "clubs/event_form.html", context)
