"""A tablet's own pages: the list of names, a member's turn, and the club's boards."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs import overview
from clubs.boards import tabs
from clubs.boards.views import chosen, table_context
from clubs.events import entries, field
from clubs.events.open_now import attempts
from clubs.models import Club, Contest, Entry, Event, Member, Tablet
from clubs.night import door, running
from clubs.tablets import playing, recognising, turns
from common.errors import NotFound
from common.ui.forms import flashing_refusals
from play.views import table_config

View = Callable[..., HttpResponse]

_RESULTS_SHOWN = 3
_CARD_SHOWN_SECONDS = 30
_NAMES_BEFORE_A_SEARCH = 24


def on_a_tablet(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if tablet := recognising.behind(request):
            return view(request, tablet, **route)
        raise NotFound(
            _("This device is not a club tablet now. An organiser can make it one, under Members.")
        )

    return guarded


def in_their_turn(view: View) -> View:
    """The view also gets the member. Anyone else who comes upon the address gets the list."""

    @on_a_tablet
    @wraps(view)
    def guarded(request: HttpRequest, tablet: Tablet, member_id: int, **route: Any) -> HttpResponse:
        member = _playing_now(tablet)
        if member is None or member.pk != member_id:
            return redirect("tablet")
        if "X-Refresh" not in request.headers:
            turns.note_use(tablet)
        return view(request, tablet, member, **route)

    return guarded


@require_safe
@on_a_tablet
def names(request: HttpRequest, tablet: Tablet) -> HttpResponse:
    if "X-Refresh" not in request.headers:
        turns.give(tablet, None)
    club = tablet.club
    members, events = list(playing.listed(club)), list(playing.open_events(club))
    results = club.events.with_result().filter(knockout=None).in_order().reverse()
    runs = [run for run in overview.every_run(club) if not run.ended]
    context = {
        "tablet": tablet,
        "members": members,
        "searchable": len(members) > _NAMES_BEFORE_A_SEARCH,
        "events": events,
        "soon": _about_to_start(club),
        "boards": [*(e for e in events if not e.knockout_id), *runs, *results[:_RESULTS_SHOWN]],
    }
    return render(request, "clubs/tablets/names.html", context)


@on_a_tablet
def confirm(request: HttpRequest, tablet: Tablet, member_id: int) -> HttpResponse:
    member = playing.find_member(tablet.club, Q(pk=member_id))
    if request.method == "POST":
        turns.give(tablet, member)
        return redirect("tablet-turn", member.pk)
    turns.give(tablet, None)
    return render_page(request, "confirm", tablet, member, in_turn=False)


@require_safe
@in_their_turn
def turn(request: HttpRequest, tablet: Tablet, member: Member) -> HttpResponse:
    events = list(playing.open_events(tablet.club))
    started = attempts(events, member)
    offers = [_offer(member, event, started.get(event.pk)) for event in events]
    soon = _about_to_start(tablet.club)
    here = soon and soon.admitted.contains(member)
    return render_page(request, "turn", tablet, member, offers=offers, soon=soon, here=here)


@require_POST
@in_their_turn
def play(request: HttpRequest, tablet: Tablet, member: Member, code: str) -> HttpResponse:
    with flashing_refusals(request):
        event = playing.find_event(tablet.club, code)
        if event != _about_to_start(tablet.club):
            return redirect("tablet-round", member.pk, playing.start(member, event).pk)
        door.arrive(member, event)
    return redirect("tablet-turn", member.pk)


@require_safe
@in_their_turn
def round_page(request: HttpRequest, tablet: Tablet, member: Member, card_id: int) -> HttpResponse:
    """The table, and afterwards the card."""
    theirs = playing.rounds([card_id]).filter(member=member)
    entry = theirs.select_related("card__competition__course").first()
    if entry is None or (card := entry.card) is None:
        raise NotFound(_("That is not one of your rounds."))
    context: dict[str, Any] = {"card": card, "competition": card.competition}
    if not card.playing:
        return render_page(request, "card", tablet, member, idle=_CARD_SHOWN_SECONDS, **context)
    board = reverse("tablet-board", args=[card.competition.code])
    config = table_config(card) | {"feed": None, "boardUrl": board, "cardUrl": request.path}
    return render_page(request, "round", tablet, member, config=config, **context)


@require_safe
@on_a_tablet
def board(request: HttpRequest, tablet: Tablet, code: str) -> HttpResponse:
    contest = _contest(tablet.club, code)
    context = chosen(request, contest, [tab for tab in tabs.of(contest) if tab.offered])
    context |= table_context(context["board"].for_the_public()) | {"outside": True}
    return render_page(request, "board", tablet, _playing_now(tablet), **context)


def _playing_now(tablet: Tablet) -> Member | None:
    member_id = turns.whose(tablet)
    return playing.listed(tablet.club).filter(pk=member_id).first() if member_id else None


def _about_to_start(club: Club) -> Event | None:
    event = running.tonight(club)
    return event if event and event.competition.upcoming else None


def _offer(member: Member, event: Event, entry: Entry | None) -> dict[str, Any]:
    in_the_field = entry or event.round_number is None or field.is_yet_to_play(event, member)
    why_not = "" if in_the_field else entries.why_not_in_the_field(event)
    return {"event": event, "entry": entry, "why_not": why_not}


def _contest(club: Club, code: str) -> Contest:
    for runs in (club.seasons, club.championships, club.knockouts):
        if run := runs.filter(code=code).first():
            return run
    return playing.find_event(club, code)


def render_page(
    request: HttpRequest,
    name: str,
    tablet: Tablet,
    member: Member | None,
    *,
    in_turn: bool = True,
    idle: float = turns.IDLE.total_seconds(),
    **context: Any,
) -> HttpResponse:
    """One that goes back to the list by itself."""
    timer = {
        "list": reverse("tablet"),
        "idleSeconds": idle,
        "stay": reverse("tablet-turn", args=[member.pk]) if member and in_turn else None,
        "staySeconds": turns.REPORTED_EVERY.total_seconds(),
    }
    context |= {"tablet": tablet, "member": member, "timer": timer}
    return render(request, f"clubs/tablets/{name}.html", context)
