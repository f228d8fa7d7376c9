"""Where a member's phone goes from the big screen: to the first tee, and later to their card."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from clubs import access
from clubs.boards.views import feed_of
from clubs.events import field
from clubs.events.messages import LATECOMER
from clubs.guards import for_members
from clubs.models import Event, Member
from clubs.night import door
from common.ui.forms import flashing_refusals


@for_members(access.at_event)
def tee(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    """Someone who has pressed its button waits here, and goes to the table when they may."""
    if request.method == "POST":
        return play(request, me, event)
    competition = event.competition
    if event.knockout_id or competition.closed or not field.is_yet_to_play(event, me):
        return redirect(event)
    asked = me in field.latecomers(event) and LATECOMER.sent(me).exists()
    context = {
        "me": me,
        "event": event,
        "competition": competition,
        "asked": asked,
        # Opening an address starts nobody's attempt, unless they have been waiting here for it.
        "arrived": (competition.upcoming or "go" in request.GET) and event.admitted.contains(me),
        "feed": feed_of(event),
    }
    return render(request, "clubs/night/tee.html", context)


def play(request: HttpRequest, member: Member, event: Event) -> HttpResponse:
    with flashing_refusals(request):
        card = door.come_in(member, event)
        return redirect(card) if card else redirect("tee", event.code)
    return redirect(event)


@require_safe
@for_members(access.at_event)
def card(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    """One address for the whole room."""
    entry = event.attempt_of(me)
    own = entry and entry.card and entry.card.player_id == me.player_id and entry.card
    return redirect(own or event)
