"""Opening a join link. Only pressing its button does anything."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs.members import joining
from clubs.members.forms import MemberNameForm
from clubs.models import Club
from common import text
from common.text import isolate
from players.visitors import as_player, is_that_you, visitor


def join(request: HttpRequest, invite: str) -> HttpResponse:
    club, player = joining.invited_to(invite), visitor(request)
    member = club.members.filter(player=player).first() if player else None
    if member and member.active:
        return redirect(club)
    form = MemberNameForm(request, initial={"name": player.name if player else ""})
    if form.is_valid():
        with form.showing_refusals() as data:
            if joining.named(club, text.clean(data["name"]), player):
                return is_that_you(request, data["name"])
            badge = joining.badge_waiting(club, data["name"])
            with as_player(request, data["name"], badge) as player:
                joined = joining.join(club, player, data["name"])
            return welcome(request, club) if joined.active else redirect(request.path)
    return render(request, "clubs/join.html", {"club": club, "form": form, "member": member})


def welcome(request: HttpRequest, club: Club) -> HttpResponse:
    messages.success(request, _("Welcome to %(club)s.") % {"club": isolate(club.name)})
    # On club night there is only one thing that they have come for.
    tonight = club.events.live().filter(walk_ins=True).values_list("competition__code")[:2]
    return redirect("event", *tonight[0]) if len(tonight) == 1 else redirect(club)
