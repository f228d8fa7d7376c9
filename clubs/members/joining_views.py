"""Opening a join link. Only pressing its button does anything."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.members import joining
from clubs.members.forms import MemberNameForm
from clubs.models import Club, Event, Member
from clubs.night import codes, door, running
from clubs.night.door_views import play
from common import text
from common.errors import NotFound
from common.text import isolate
from players.models import Player
from players.visitors import as_player, is_that_you, visitor


def join(request: HttpRequest, invite: str) -> HttpResponse:
    player = visitor(request)
    club, on_screen = _invitation(invite, player)
    member = club.members.filter(player=player).first() if player else None
    if member and member.active:
        return _onward(request, member, on_screen)
    listed = []
    form = MemberNameForm(request, initial={"name": player.name if player else ""})
    if form.is_valid():
        with form.showing_refusals() as data:
            if joining.named(club, text.clean(data["name"]), player):
                return is_that_you(request, data["name"])
            # The roster's names are only for those who are in the room.
            if on_screen and not member and "sure" not in request.POST:
                listed = joining.listed_like(club, data["name"])
            if not listed:
                return _join(request, club, data["name"], on_screen)
    event = on_screen or door.on_offer(club)
    context = {"club": club, "form": form, "member": member, "event": event, "listed": listed}
    return render(request, "clubs/join.html", context | {"at_the_door": on_screen})


def welcome(request: HttpRequest, club: Club) -> HttpResponse:
    messages.success(request, _("Welcome to %(club)s.") % {"club": isolate(club.name)})
    # On club night there is only one thing that they have come for.
    event = running.tonight(club)
    return redirect("tee", event.code) if event else redirect(club)


def _invitation(invite: str, player: Player | None) -> tuple[Club, Event | None]:
    """An old code lets nobody in, but still shows the way to someone who came in by it."""
    try:
        return joining.invitation(invite)
    except NotFound:
        event = codes.named_by(invite)
        if player and event and event.club.members.present().filter(player=player).exists():
            return event.club, event
        raise


def _join(request: HttpRequest, club: Club, name: str, on_screen: Event | None) -> HttpResponse:
    with as_player(request, name, joining.badge_waiting(club, name)) as player:
        member = joining.join(club, player, name)
    # Only the event that the page named is started, since there is one attempt.
    event = (on_screen or door.on_offer(club)) if "play" in request.POST else None
    if event and request.POST["play"] == str(event.pk):
        played = play(request, member, event)
        return played if member.active else redirect(request.path)
    return welcome(request, club) if member.active else redirect(request.path)


def _onward(request: HttpRequest, member: Member, on_screen: Event | None) -> HttpResponse:
    """A page that was waiting for approval goes on to play, if that is what they asked for."""
    asked = member.admissions.still_on().exclude(entries__member=member).in_order()
    if "X-Refresh" in request.headers and (event := asked.first()):
        return redirect(reverse("tee", args=[event.code], query={"go": 1}))
    return redirect("tee", on_screen.code) if on_screen else redirect(member.club)
