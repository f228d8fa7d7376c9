"""A season's pages, and the honours board."""

from functools import cache, partial
from typing import Any

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs import access, honours
from clubs.boards import previews, tabs
from clubs.boards.views import page_context
from clubs.contests import managing
from clubs.formats.eclectic import Eclectic
from clubs.formats.merit import OrderOfMerit
from clubs.guards import for_members, for_organisers, holding_the_club
from clubs.models import Member, Season
from clubs.seasons import chart, divisions, ending, planning, points
from clubs.seasons.forms import DivisionsForm, EndForm, SeasonForm
from clubs.seasons.weeks import Weeks
from common.ui.forms import Form

_EVENTS_A_PAGE = 10
_HONOURS_A_PAGE = 50


@for_members(access.in_season)
def page(request: HttpRequest, me: Member, season: Season) -> HttpResponse:
    found = Weeks(season)
    context = page_context(request, me, season, tabs.of_season(found))
    events = [event for event in found.events if season.takes_in(event.competition.closes)]
    past = [event for event in reversed(events) if event.competition.closed]
    shown = Paginator(past, _EVENTS_A_PAGE).get_page(request.GET.get("page"))
    context |= {
        "season": season,
        "played": len(found.counted),
        "honours": [h for h in honours.of_runs(me.club, "season") if h.won == season],
        "current": next((event for event in events if event.competition.live), None),
        "to_come": [event for event in events if not event.competition.closed],
        "page": shown,
        "past": honours.of_events(shown),
        "deletable": me.organiser and managing.deletable(season),
    }
    if isinstance(context["tab"], OrderOfMerit):
        context |= chart.positions(context["tab"], me)
    return render(request, "clubs/season.html", context)


@for_organisers(access.in_season)
@holding_the_club
def edit(request: HttpRequest, me: Member, season: Season) -> HttpResponse:
    typed = " ".join(map(str, season.points))
    form = SeasonForm(request, editing={"name": season.name, "best": season.best, "points": typed})
    if form.is_valid():
        with form.showing_refusals() as data, transaction.atomic():
            planning.change_points(me, season, points.read(data["points"]), data["best"])
            managing.rename(me, season, data["name"])
            return redirect("rescore", season.code)
    return form.page(_("Order of merit"), _("Save"), back=season.get_absolute_url())


@for_organisers(access.in_season)
def end(request: HttpRequest, me: Member, season: Season) -> HttpResponse:
    if season.ended:
        return redirect(season)
    weeks = ending.weeks_to_come(season)
    # Cancelling a week withdraws the cards played in it, so that is never the suggestion.
    untouched = not weeks.started().exists()
    form = EndForm(request, initial={"cancel": untouched}) if weeks else Form(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            ending.end(me, season, **data)
            return redirect(season)
    intro = _(
        "End the season? Its leader goes on the honours board, "
        "and events that have not closed will not count."
    )
    return form.page(season.name, _("End the season"), intro=intro, back=season.get_absolute_url())


@for_organisers(access.in_season)
@holding_the_club
def reopen(request: HttpRequest, me: Member, season: Season) -> HttpResponse:
    """A ruling, since it takes up the events and merges that came after the end."""
    if not season.ended:
        return redirect(season)
    rule, words = partial(ending.reopen, me, season), _("Reopen the season")
    return previews.page(
        request,
        Form(request),
        lambda: previews.of(me.club, [season], rule),
        rule,
        as_of=previews.moment(me.club),
        heading=words,
        intro=_("Its winner comes off the honours board until it ends again."),
        button=words,
        back=season.get_absolute_url(),
    )


@for_organisers(access.in_season)
@holding_the_club
def split_into_divisions(request: HttpRequest, me: Member, season: Season) -> HttpResponse:
    form = DivisionsForm(request, season)
    if form.is_valid():
        with form.showing_refusals():
            divisions.assign(me, season, form.chosen())
            return redirect("rescore", season.code)
    return render(request, "clubs/divisions.html", {"me": me, "contest": season, "form": form})


@for_organisers(access.in_season)
@holding_the_club
def rescore(request: HttpRequest, me: Member, season: Season) -> HttpResponse:
    """Offered after a change of points or divisions, if the past would then be any different."""
    rule, past = partial(ending.rescore, me, season), season.events.with_result().in_order()
    changes = cache(lambda: previews.of(me.club, [season, *past], rule, but=[Eclectic.code]))
    as_of = previews.moment(me.club)
    if as_of != request.POST.get("as_of") and not changes():
        return redirect(season)
    return previews.page(
        request,
        Form(request),
        changes,
        rule,
        as_of=as_of,
        heading=_("Change the past events too?"),
        intro=_("Your change is saved, and applies from the next event to close."),
        button=_("Score them again"),
        leave=_("Leave them as they are"),
        danger=True,
        back=season.get_absolute_url(),
    )


@for_members()
def honours_board(request: HttpRequest, me: Member) -> HttpResponse:
    events = Paginator(honours.won_events(me.club), _HONOURS_A_PAGE)
    shown = events.get_page(request.GET.get("page"))
    boards: dict[str, Any] = {
        _("Seasons"): honours.of_runs(me.club, "season"),
        _("Championships"): honours.of_runs(me.club, "championship"),
        _("Knockouts"): honours.of_runs(me.club, "knockout"),
        _("Events"): honours.of_events(shown),
    }
    boards = {title: board for title, board in boards.items() if board}
    return render(request, "clubs/honours.html", {"me": me, "boards": boards, "page": shown})
