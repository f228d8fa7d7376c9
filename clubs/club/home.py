"""The club's home: a member's next step, what waits for an organiser, and when that changes."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from clubs import honours, overview
from clubs.boards import tabs
from clubs.events import field
from clubs.events.open_now import Seen, seen_by
from clubs.guards import for_members
from clubs.members.messages import applicants
from clubs.models import Club, Event, Events, LogLine, Match, Member
from clubs.night.running import is_held
from common.codes import digest
from common.languages.choosing import with_language
from common.prepared import Prepared
from common.ui.links import absolute_url
from courses.models import Scorecard
from live.feeds import Snapshot

_RESULTS_A_PAGE = 5


@for_members()
def page(request: HttpRequest, me: Member) -> HttpResponse:
    club = me.club
    # First, so that a change made while the page is being drawn is not taken as seen.
    seen = version(club.pk).message["version"]
    events = _still_on_for(club.pk, me.pk)
    for event in events:
        event.club = club
    open_now = [event for event in events if event.competition.live]
    past = club.events.with_result().filter(knockout=None).select_related("competition")
    pages = Paginator(past.order_by("-competition__closes", "-id"), _RESULTS_A_PAGE)
    shown, runs = pages.get_page(request.GET.get("page")), overview.every_run(club)
    standings = overview.standings(me, runs)
    # A room that is waiting for the start comes before anything that is open all week.
    held = [event for event in events if is_held(event.competition)]
    running = [glance.run for glance in standings]
    mine_open = seen_by(open_now, me)
    step = None if held else _next_step(mine_open)
    members = club.active_members.count()
    context = {
        "me": me,
        "step": step,
        "place_so_far": step and _place_so_far(me, step),
        "also_open": [each for each in mine_open if each is not step],
        "upcoming": held + [event for event in events if event not in open_now + held],
        "standings": standings,
        "places": [glance for glance in standings if glance.mine],
        "other_runs": [run for run in runs if run not in running],
        "page": shown,
        "results": honours.of_events(shown),
        "notices": list(club.notices.select_related("author").order_by("-id")),
        "member_count": members,
        "calendar": absolute_url(request, with_language(reverse("calendar", args=[me.calendar]))),
        # The organiser hears at once. The others take their time, so as not to ask all together.
        "feed": {
            "socket": f"/ws/v1/clubs/{club.code}",
            "version": seen,
            "crowd": 0 if me.organiser else members,
        },
    }
    waiting = _waiting(club, open_now) if me.organiser else {}
    return render(request, "clubs/home.html", context | waiting)


def version(club_id: int) -> Snapshot:
    """It differs whenever the page would. Whatever people do to a club is in its log."""
    events = _unsettled(club_id)
    done = dict(_cards_in([it.competition_id for it in events]))
    states = [
        (it.pk, it.revision, it.competition.live, done.get(it.competition_id)) for it in events
    ]
    windows = [(it.competition.opens, it.competition.closes) for it in events]
    seen = digest(repr((_newest.first(club_id), states)))
    message = {"type": "version", "state": "live", "version": seen}
    return Snapshot(message, [moment for window in windows for moment in window if moment])


@Prepared
def _still_on_for(club_id: int, member_id: int) -> Events:
    """A knockout's round concerns only those who have a match in it."""
    theirs = Q(first__member=member_id) | Q(second__member=member_id)
    rounds = Match.objects.filter(theirs).exclude(result="bye").values("event")
    events = Event.objects.still_on().filter(Q(knockout=None) | Q(pk__in=rounds), club=club_id)
    return events.in_order()


@Prepared
def _newest(club_id: int) -> QuerySet[LogLine, tuple[int, int]]:
    """Its last line of log, and its last event."""
    event = Event.objects.filter(club=club_id).order_by("-id").values("id")[:1]
    return (
        LogLine.objects.filter(club=club_id).order_by("-id").values_list("id", Subquery(event))[:1]
    )


@Prepared
def _unsettled(club_id: int) -> Events:
    return Event.objects.filter(club=club_id, result_stored=False).in_order()


@Prepared
def _cards_in(competitions: list[int]) -> QuerySet[Scorecard, tuple[int, int]]:
    cards = Scorecard.objects.finished().filter(competition__in=competitions)
    return cards.values_list("competition").annotate(Count("pk"))


def _next_step(open_now: Sequence[Seen]) -> Seen | None:
    """A round to carry on, or else one to start, or else one played, the soonest to close first."""

    def order(it: Seen) -> tuple[Any, ...]:
        playing, placed = it.card and it.card.playing, it.card and not it.event.knockout_id
        return (
            0 if playing else 1 if it.awaited else 2 if placed else 3,
            it.event.competition.closes,
        )

    return min(open_now, key=order, default=None)


def _place_so_far(me: Member, step: Seen) -> overview.Place | None:
    if not step.card or step.card.playing or step.event.knockout_id:
        return None
    return overview.place_on(tabs.rankings(step.event)[0].table(0, [me.pk]), me)


def _waiting(club: Club, open_now: Sequence[Event]) -> dict[str, Any]:
    undecided = Match.objects.filter(event__knockout=OuterRef("pk"), result="")
    return {
        "applicants": applicants(club),
        "latecomers": field.latecomers_to(open_now),
        "void_finals": club.knockouts.filter(~Exists(undecided), ended=None),
    }
