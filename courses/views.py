"""The pages of shared and daily courses."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from common.errors import NotFound
from common.limits.addresses import address_of
from common.ui.links import absolute_url
from courses import boards, cards, claims, competitions
from courses.forms import CourseForm, CourseNameForm, terms_from
from courses.models import Competition
from courses.presenting import board_context, tee_context
from courses.rows import PAGE_SIZE, read_page
from players.forms import NameForm
from players.models import Player
from players.visitors import visitor, visitor_or_guest, with_player


def new_course(request: HttpRequest) -> HttpResponse:
    initial = {name: request.GET[name] for name in ("deals", "rules") if name in request.GET}
    form = CourseForm(request, initial=initial)
    if form.is_valid():
        with form.showing_refusals() as data:
            terms = terms_from(data)
            if "pick" in request.POST:
                terms["deals"] = None
            competition = competitions.share_course(
                data["name"], creator=visitor(request), address=address_of(request), **terms
            )
            if competition.creator is None:
                claims.remember(request, competition)
            return redirect(competition)
    return render(request, "courses/new.html", {"form": form})


def course(request: HttpRequest, code: str) -> HttpResponse:
    """A POST here is the Play button, so that a refused name comes back on the same page."""
    competition = competitions.find(code)
    player = visitor(request)
    form = NameForm(request, bound=player is None)
    if request.method == "POST" and player:
        return _tee_off(competition, player)
    if form.is_valid():
        with form.showing_refusals() as data:
            player = visitor_or_guest(request, data["name"])
            claims.claim(request, player)
            return _tee_off(competition, player)
    if player and claims.claim(request, player):
        competition.refresh_from_db()
    board = boards.leaderboard_for(competition, player, read_page(request.GET.get("page")))
    tee = tee_context(competition, player)
    context = {
        **tee,
        "form": form,
        "board": board_context(board, f"courses/{competition.code}", player, tee["may_study"]),
        "url": absolute_url(request, competition.get_absolute_url()),
    }
    return render(request, "courses/course.html", context)


@require_POST
@with_player
def start(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    competition = competitions.find(code)
    competitions.start_together(competition, player)
    return redirect(competition)


def daily(request: HttpRequest) -> HttpResponse:
    competitions.today()
    days = Competition.objects.filter(kind=Competition.Kind.DAILY).order_by("-code")
    page = Paginator(days, 31).get_page(request.GET.get("page"))
    return render(request, "courses/daily.html", {"page": page})


@with_player
def manage(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    competition = _own_course(player, code)
    form = CourseNameForm(request, initial={"name": competition.name})
    if form.is_valid():
        with form.showing_refusals() as data:
            competitions.rename(competition, data["name"])
            return redirect(competition)
    entries = Paginator(boards.listed(competition).order_by("-id"), PAGE_SIZE)
    context = {"competition": competition, "form": form}
    context["page"] = entries.get_page(request.GET.get("page"))
    return render(request, "courses/manage.html", context)


@require_POST
@with_player
def remove_entry(request: HttpRequest, player: Player, code: str, card_id: int) -> HttpResponse:
    competitions.remove_entry(_own_course(player, code), card_id)
    messages.success(request, "The entry is off the board.")
    return redirect("manage-course", code)


def _tee_off(competition: Competition, player: Player) -> HttpResponse:
    """Before a start together, giving a name only brings the player into the lobby."""
    return redirect(competition if competition.upcoming else cards.start(competition, player))


def _own_course(player: Player, code: str) -> Competition:
    competition = competitions.find(code)
    if competition.creator_id != player.pk:
        raise NotFound("Only a course's creator can manage it.")
    return competition
