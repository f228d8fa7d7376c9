"""The big screen of any contest, and an event's sheet for the noticeboard."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs import access
from clubs.boards import tabs
from clubs.boards.views import feed_of, table_context
from clubs.formats.leaderboard import Leaderboard
from clubs.guards import for_members
from clubs.knockouts.bracket import Draw
from clubs.models import Contest, Event, Member
from clubs.night import codes, podium, running
from clubs.night.room import Room
from common.ui.links import absolute_url

# The most names that each size of type is for.
_SIZES = {"few": 8, "some": 24, "many": 48}


def screen(request: HttpRequest, me: Member, contest: Contest) -> HttpResponse:
    """A leaderboard has a door, a middle and a podium. Any other board is shown as it stands."""
    every = tabs.of(contest)
    tab = tabs.choose(every, request.GET.get("board"))
    own = Event.objects.filter(pk=contest.pk) if isinstance(contest, Event) else contest.events
    event = own.still_on().in_order().first()
    context: dict[str, Any] = {"me": me, "contest": contest, "tab": tab, "now": timezone.now()}
    context["feed"] = feed_of(contest, tab.code)
    if event:
        context |= {"competition": event.competition, "held": running.is_held(event.competition)}
    if not isinstance(tab, Leaderboard):
        context |= table_context(tab.draw()) | {"stage": "table"}
        context["champion"] = tab.bracket.champion if isinstance(tab, Draw) else None
    else:
        room = Room(tab)
        stage = {"final": "podium", "cancelled": "cancelled"}.get(room.board.state)
        stage = stage or ("middle" if room.under_way else "door")
        count = len(room.everyone)
        size = next((size for size, most in _SIZES.items() if count <= most), "crowd")
        context |= {"room": room, "stage": stage, "size": size}
        if stage == "podium":
            context["results"] = results = podium.results(room, every)
            context["chat_text"] = podium.chat_text(me.club.name, results)
    path, context["scan"] = _to_scan(me, contest, event, context["stage"])
    context["url"] = absolute_url(request, path)
    runs_it = me.organiser and isinstance(contest, Event) and contest.walk_ins
    context["back"] = (
        reverse("night", args=[contest.code]) if runs_it else contest.get_absolute_url()
    )
    context["has_sheet"] = context["stage"] == "podium" and isinstance(contest, Event)
    return render(request, "clubs/screen.html", context)


def _to_scan(me: Member, contest: Contest, event: Event | None, stage: str) -> tuple[str, str]:
    if stage == "podium" and isinstance(contest, Event):
        return reverse("own-card", args=[contest.code]), _("Scan for your scorecard")
    if event is None:
        return contest.get_absolute_url(), _("Scan for the results")
    if event.knockout_id:
        return contest.get_absolute_url(), _("Members: scan to play")
    # Letting people in is for organisers.
    if me.organiser and (code := codes.code_for(event)):
        return reverse("join", args=[code]), _("Scan to join and play")
    return reverse("tee", args=[event.code]), _("Members: scan to play")


@require_safe
@for_members(access.at_event)
def sheet(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    if event.knockout or event.competition.cancelled or not event.competition.closed:
        return redirect(f"{event.get_absolute_url()}print")
    every = tabs.rankings(event)
    results = podium.results(Room(every[0]), every)
    context = {"me": me, "event": event, "results": results}
    # A noticeboard is read by whoever passes.
    return render(
        request, "clubs/night/sheet.html", context | table_context(results.board.for_the_public())
    )
