"""Opening a join link or a personal link. Only pressing its button does anything."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs.members import joining, personal_links
from clubs.members.forms import MemberNameForm
from clubs.models import Club
from common.text import isolate
from common.ui.forms import flashing_refusals
from players.visitors import as_player, visitor


def join(request: HttpRequest, invite: str) -> HttpResponse:
    club, player = joining.invited_to(invite), visitor(request)
    member = club.members.filter(player=player).first() if player else None
    if member and member.active:
        return redirect(club)
    form = MemberNameForm(request, initial={"name": player.name if player else ""})
    if form.is_valid():
        with form.showing_refusals() as data:
            with as_player(request, data["name"]) as player:
                joined = joining.join(club, player, data["name"])
            return _welcome(request, club) if joined.active else redirect(request.path)
    return render(request, "clubs/join.html", {"club": club, "form": form, "member": member})


def claim(request: HttpRequest, link: str) -> HttpResponse:
    member = personal_links.linked_member(link)
    if request.method == "POST":
        with flashing_refusals(request):
            with as_player(request, member.name) as player:
                personal_links.claim(link, player)
            return _welcome(request, member.club)
    return render(request, "clubs/claim.html", {"member": member})


def _welcome(request: HttpRequest, club: Club) -> HttpResponse:
    messages.success(request, _("Welcome to %(club)s.") % {"club": isolate(club.name)})
    # On club night there is only one thing that they have come for.
    tonight = club.events.live().filter(walk_ins=True).values_list("competition__code")[:2]
    return redirect("event", *tonight[0]) if len(tonight) == 1 else redirect(club)
