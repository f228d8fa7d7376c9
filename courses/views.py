"""The pages of shared and daily courses."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common import text
from common.errors import NotFound
from common.limits.addresses import address_of
from common.ui.calendar import Calendar, Entry
from common.ui.links import absolute_url
from courses import boards, cards, claims, competitions, namesakes
from courses.board import PAGE_SIZE, read_page
from courses.forms import CourseForm, CourseNameForm
from courses.models import Competition, Scorecard, day_of
from courses.presenting import board_context, tee_context
from players.forms import NameForm
from players.models import Player
from players.visitors import as_player, is_that_you, visitor, with_player


def new_course(request: HttpRequest) -> HttpResponse:
    initial = {name: request.GET[name] for name in ("deals", "rules") if name in request.GET}
    form = CourseForm(request, initial=initial)
    if form.is_valid():
        with form.showing_refusals():
            competition = competitions.share_course(
                creator=visitor(request), address=address_of(request), **form.terms()
            )
            if competition.creator is None:
                claims.remember(request, competition)
            return redirect(competition)
    context = {"form": form, "made": claims.unclaimed(request)}
    return render(request, "courses/new.html", context)


def course(request: HttpRequest, code: str) -> HttpResponse:
    """A POST here is the Play button, so that a refused name comes back on the same page."""
    player = visitor(request)
    competition = competitions.find(code)
    if "ranked" in request.POST:
        # The button meant today's course, though the page may have been left open overnight.
        competition = competitions.today_for(request)
    form = NameForm(request, bound=player is None)
    if teed_off := tee_off(request, competition, form):
        return teed_off
    board = boards.leaderboard(competition, read_page(request.GET.get("page")), player)
    tee = tee_context(competition, player)
    context = {
        **tee,
        "form": form,
        "another_day": competition.day != competitions.day_for(request),
        **board_context(board, f"courses/{competition.code}", player, tee["may_study"]),
        "url": absolute_url(request, competition.get_absolute_url()),
        "is_maker": claims.is_maker(request, competition),
    }
    return render(request, "courses/course.html", context)


@require_POST
@with_player
def start(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    competition = competitions.find(code)
    competitions.start_together(competition, player)
    return redirect(competition)


def daily(request: HttpRequest) -> HttpResponse:
    player, today = visitor(request), competitions.today_for(request)
    assert today.day
    first = Competition.objects.dailies().earliest("code")
    weeks = Calendar.asked_for(request, today.day, since=day_of(first.code))
    courses = Competition.objects.dailies(weeks.dates[0], min(weeks.dates[-1], today.day))
    mine = player.cards.filter(ranked=True) if player else Scorecard.objects.none()
    scored = mine.filter(competition__in=courses).finished_or_short()
    totals = dict(scored.values_list("competition", "total"))
    entries = {day_of(each.code): _day_entry(each, totals.get(each.pk)) for each in courses}
    context = {"calendar": weeks.filled(entries), "today": today}
    return render(request, "courses/daily.html", context)


def _day_entry(daily: Competition, total: int | None) -> Entry:
    label = daily.title
    if total is not None:
        label = _("%(course)s: you scored %(total)s") % {"course": label, "total": total}
    return Entry(daily.get_absolute_url(), label, total is not None, total)


def _for_its_maker(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **route: Any) -> HttpResponse:
        competition = competitions.find(code)
        if claims.is_maker(request, competition):
            return view(request, competition, **route)
        if visitor(request) is None:
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        raise NotFound(_("Only a course’s maker can manage it."))

    return guarded


@_for_its_maker
def manage(request: HttpRequest, competition: Competition) -> HttpResponse:
    form = CourseNameForm(request, editing={"name": competition.name})
    if form.is_valid():
        with form.showing_refusals() as data:
            competitions.rename(competition, data["name"])
            return redirect(competition)
    entries = Paginator(boards.listed(competition).order_by("-id"), PAGE_SIZE)
    context = {"competition": competition, "form": form}
    context["page"] = entries.get_page(request.GET.get("page"))
    return render(request, "courses/manage.html", context)


@require_POST
@_for_its_maker
def remove_entry(request: HttpRequest, competition: Competition, card_id: int) -> HttpResponse:
    competitions.remove_entry(competition, card_id)
    messages.success(request, _("The entry is off the board."))
    return redirect("manage-course", competition.code)


def tee_off(request: HttpRequest, competition: Competition, form: NameForm) -> HttpResponse | None:
    """None if there is no POST, or its name is refused."""

    def play(name: str) -> HttpResponse:
        if namesakes.named(competition, name, visitor(request)):
            return is_that_you(request, name)
        with as_player(request, name) as player:
            # Before a start together, giving a name only brings the player into the lobby.
            return redirect(
                competition if competition.upcoming else cards.start(competition, player)
            )

    if request.method == "POST" and (player := visitor(request)):
        return play(player.name)
    if form.is_valid():
        with form.showing_refusals() as data:
            return play(text.clean(data["name"]))
    return None
