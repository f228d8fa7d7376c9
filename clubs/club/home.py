"""The club's home: a member's next step, what waits for an organiser, and when that changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from clubs import honours, overview
from clubs.boards import tabs
from clubs.events import field
from clubs.events.open_now import attempts, awaiting
from clubs.guards import for_members
from clubs.members.messages import applicants
from clubs.models import Club, Event, LogLine, Match, Member
from clubs.night.running import is_held
from common.codes import digest
from common.languages.choosing import with_language
from common.ui.links import absolute_url
from courses.models import Scorecard, Status
from live.feeds import Snapshot

_RESULTS_A_PAGE = 5


@dataclass(frozen=True)
class NextStep:
    """The open event that matters most to a member, and how far they have got in it."""

    event: Event
    card: Scorecard | None = None
    awaited: bool = False
    place: overview.Place | None = None


@for_members()
def page(request: HttpRequest, me: Member) -> HttpResponse:
    club = me.club
    # First, so that a change made while the page is being drawn is not taken as seen.
    seen = version(club.pk).message["version"]
    # A knockout's round concerns only those who have a match in it.
    matches = Match.objects.filter(Q(first__member=me) | Q(second__member=me)).exclude(result="bye")
    mine = club.events.still_on().filter(Q(knockout=None) | Q(pk__in=matches.values("event")))
    events = list(mine.in_order())
    open_now = [event for event in events if event.competition.live]
    past = club.events.with_result().filter(knockout=None).select_related("competition")
    pages = Paginator(past.order_by("-competition__closes", "-id"), _RESULTS_A_PAGE)
    shown, standings = pages.get_page(request.GET.get("page")), overview.standings(me)
    # A room that is waiting for the start comes before anything that is open all week.
    held = [event for event in events if is_held(event.competition)]
    running = [glance.run for glance in standings]
    step = None if held else _next_step(me, open_now)
    members = club.active_members.count()
    context = {
        "me": me,
        "step": step,
        "also_open": [event for event in open_now if not step or event != step.event],
        "upcoming": held + [event for event in events if event not in open_now + held],
        "standings": standings,
        "places": [glance for glance in standings if glance.mine],
        "other_runs": [run for run in overview.every_run(club) if run not in running],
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
    newest = Event.objects.filter(club=club_id).order_by("-id").values("id")[:1]
    log = LogLine.objects.filter(club=club_id).order_by("-id").values_list("id", Subquery(newest))
    events = Event.objects.filter(club=club_id, result_stored=False).in_order()
    cards_in = Count("entries", filter=Q(entries__card__status=Status.FINISHED))
    unsettled: list[Any] = list(events.annotate(cards_in=cards_in))
    states = [(it.pk, it.revision, it.competition.live, it.cards_in) for it in unsettled]
    windows = [(it.competition.opens, it.competition.closes) for it in unsettled]
    message = {"type": "version", "state": "live", "version": digest(repr((log.first(), states)))}
    return Snapshot(message, [moment for window in windows for moment in window if moment])


def _next_step(me: Member, open_now: Sequence[Event]) -> NextStep | None:
    """A round to carry on, or else one to start, the soonest to close first."""
    events = sorted(open_now, key=lambda event: event.competition.closes or 0)
    cards = {event: entry.card for event, entry in attempts(events, me).items()}
    for event in events:
        if (card := cards.get(event.pk)) and card.playing:
            return NextStep(event, card)
    if asking := awaiting(events, [me.pk]):
        return NextStep(asking[0], awaited=True)
    for event in events:
        if (card := cards.get(event.pk)) and not event.knockout_id:
            board = tabs.rankings(event)[0].table(0, [me.pk])
            return NextStep(event, card, place=overview.place_on(board, me))
    return NextStep(events[0]) if events else None


def _waiting(club: Club, open_now: Sequence[Event]) -> dict[str, Any]:
    undecided = Match.objects.filter(event__knockout=OuterRef("pk"), result="")
    return {
        "applicants": applicants(club),
        "latecomers": field.latecomers_to(open_now),
        "void_finals": club.knockouts.filter(~Exists(undecided), ended=None),
    }
