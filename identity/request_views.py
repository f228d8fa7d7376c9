"""The pages of “I am Gran”: the question, the wait and the answer."""

from contextlib import suppress

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.members import joining
from clubs.models import Member
from common import text
from common.limits.addresses import address_of
from common.ui.forms import flashing_refusals
from courses import competitions, namesakes
from friends.groups import membership
from identity import changes, device_requests, lost_phones, places
from identity.device_requests import Someone
from identity.models import DeviceRequest
from identity.places import ClubPlace, GroupPlace, Place
from inbox import kinds
from players import devices, offers, repeats
from players.forms import NameForm
from players.models import Player
from players.visitors import next_url, visitor, with_player


def is_that_you(request: HttpRequest) -> HttpResponse:
    """`at` is the link where `name` was typed. `told` is a message that a place has moved."""
    player, someone = visitor(request), _find(request)
    if someone is None or someone.player == player:
        return redirect(someone.then if someone else _local(request.GET.get("at", "")))
    form = NameForm(request, bound="name" in request.POST)
    if form.is_valid() and player:
        with form.showing_refusals() as data:
            changes.rename(player, data["name"])
            return redirect(someone.then)
    elif request.method == "POST" and not form.is_bound:
        # A guest whom this device remembers has no other device to ask.
        for known in devices.remembered(request):
            if known.player == someone.player and not player:
                devices.switch_to(request, known)
                return redirect(someone.then)
        with flashing_refusals(request), transaction.atomic():
            before = devices.current(request) if player and player.is_guest else None
            if player or not devices.current(request):
                repeats.sign_in(request, None, new_guest=True)
            device = devices.current(request)
            assert device, "there is one by now"
            device_requests.ask(device, someone, before, address_of(request))
            return redirect(repeats.made(reverse("waiting", query={"next": someone.then})))
        return redirect(request.get_full_path())
    context = {
        "someone": someone,
        "form": form,
        "typed": "name" in request.GET and resolve(someone.then).url_name != "claim",
        # A club has its own names. Anywhere else a player goes by theirs.
        "renames": player and not isinstance(someone.place, ClubPlace),
    }
    return render(request, "identity/is_that_you.html", context)


def waiting(request: HttpRequest) -> HttpResponse:
    then, asked = next_url(request), waiting_at(request)
    if asked is None:
        player = visitor(request)
        offered = player and offers.waiting(player)
        return redirect(reverse("bring-along", query={"next": then}) if offered else then)
    if "lost" in request.POST and not asked.refused:
        device_requests.ask_to_be_vouched_for(asked)
        return redirect(request.get_full_path())
    if "cancel" in request.POST:
        device_requests.cancel(asked)
        if asked.before and asked.guest:
            devices.switch_to(request, asked.before)
        return redirect(asked.then)
    place = places.place_of(asked)
    context = {
        "asked": asked,
        "name": place.row.name if place else asked.player.name,
        "vouchers": [each.name for each in place.vouchers()[:3]] if place else [],
    }
    return render(request, "identity/waiting.html", context)


@require_POST
@with_player
def answer(request: HttpRequest, player: Player, request_id: int) -> HttpResponse:
    number = request.POST.get("number", "")
    with flashing_refusals(request):
        if device_requests.answer(player, request_id, number, address_of(request)):
            messages.success(request, _("That is the one. The other device is in."))
        elif number:
            messages.error(request, _("That was not its number, so it was not let in."))
    return redirect(next_url(request))


def waiting_at(request: HttpRequest) -> DeviceRequest | None:
    device = devices.current(request)
    if device is None or device.player_id:
        return None
    return DeviceRequest.objects.current().filter(device=device).first()


def _find(request: HttpRequest) -> Someone | None:
    player, at = visitor(request), _local(request.GET.get("at", ""))
    if player and (told := request.GET.get("told", "")[:18]).isdecimal():
        for note in kinds.notes(player, player.messages.filter(pk=told, parameters__has_key="why")):
            row = note.subject
            place: Place = ClubPlace(row) if isinstance(row, Member) else GroupPlace(row)
            return _holder(place, place.home.get_absolute_url())
    route, name = resolve(at), text.tidy(request.GET.get("name", "")[:1000])
    if route.url_name == "claim":
        return _holder(lost_phones.find(route.kwargs["secret"]).place, at)
    if route.url_name == "join":
        member = joining.named(joining.invited_to(route.kwargs["invite"]), name, player)
        return _holder(ClubPlace(member), at) if member else None
    if route.url_name == "group-invite":
        fellow = membership.named(membership.invited_to(route.kwargs["invite"]), name, player)
        return _holder(GroupPlace(fellow), at) if fellow else None
    if route.url_name == "course":
        found = namesakes.named(competitions.find(route.kwargs["code"]), name, player)
        return Someone(found, name, at) if found else None
    return None


def _holder(place: Place, then: str) -> Someone | None:
    player = place.row.player
    return Someone(player, place.row.name, then, place) if player and player.is_active else None


def _local(path: str) -> str:
    with suppress(Resolver404):
        if len(path) <= 200 and path.isprintable() and resolve(path):
            return path
    return "/"
