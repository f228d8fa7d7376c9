"""Opening a join link or a personal link. Only pressing its button does anything."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from clubs.members import joining, membership
from clubs.members.forms import MemberNameForm
from common.ui.forms import flashing_refusals
from players.visitors import visitor, visitor_or_guest


def join(request: HttpRequest, invite: str) -> HttpResponse:
    club, player = joining.invited_to(invite), visitor(request)
    member = membership.present(club).filter(player=player).first() if player else None
    if member and member.active:
        return redirect(club)
    form = MemberNameForm(request, initial={"name": player.name if player else ""})
    if form.is_valid():
        with form.showing_refusals() as data:
            if player is None:
                # Before a guest is made, who would be stuck with a name the club refuses.
                joining.check_name(club, data["name"])
            member = joining.join(club, visitor_or_guest(request, data["name"]), data["name"])
            if member.active:
                messages.success(request, f"Welcome to {club.name}.")
            return redirect(request.path)
    return render(request, "clubs/join.html", {"club": club, "form": form, "waiting": member})


def claim(request: HttpRequest, link: str) -> HttpResponse:
    member = joining.linked_member(link)
    if request.method == "POST":
        with flashing_refusals(request):
            joining.claim(link, visitor_or_guest(request, member.name))
            messages.success(request, f"Welcome to {member.club.name}.")
            return redirect(member.club)
    return render(request, "clubs/claim.html", {"member": member})
