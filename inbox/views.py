from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.errors import NotFound, Refusal
from inbox import choices, kinds
from inbox.push import subscriptions
from players import devices
from players.models import Player
from players.visitors import next_url, with_player


@with_player
def inbox(request: HttpRequest, player: Player) -> HttpResponse:
    return render(request, "inbox/inbox.html", {"notes": kinds.listed(player)})


@with_player
def banners(request: HttpRequest, player: Player) -> HttpResponse:
    """For inbox.js, which puts it in the page that `next` names."""
    return JsonResponse(
        {"html": render_to_string("inbox/fresh.html", {"here": next_url(request)}, request)}
    )


@require_POST
@with_player
def mark_read(request: HttpRequest, player: Player, message_id: int) -> HttpResponse:
    if not player.messages.filter(pk=message_id).exists():
        raise NotFound(_("That message has been withdrawn."))
    kinds.mark_read(player, [message_id])
    return redirect(next_url(request))


@require_POST
@with_player
def seen(request: HttpRequest, player: Player) -> HttpResponse:
    """From inbox.js, once a page that shows what these messages say is in view."""
    ids = request.POST.get("ids", "").split(",")[:500]
    kinds.mark_read(player, [int(each) for each in ids if each.isdecimal() and len(each) < 19])
    return HttpResponse(status=204)


@require_POST
@with_player
def choose(request: HttpRequest, player: Player) -> HttpResponse:
    hours, hour = {"": None} | {str(each): each for each in choices.HOURS}, request.POST.get("hour")
    if hour not in hours:
        raise Refusal("bad_hour", _("Choose one of the hours in the list."))
    # Only those that the page listed, or a group joined since would be muted.
    listed, heard = request.POST.getlist("listed"), request.POST.getlist("heard")
    muted = {each: each not in heard for each in choices.sources(player) if each in listed}
    choices.save(player, hours[hour], devices.zone_of(request), muted)
    messages.success(request, _("Saved."))
    return redirect("account")


@with_player
def push(request: HttpRequest, player: Player) -> HttpResponse:
    """For push.js. A POST turns push on for this device, or off, and both say how it stands."""
    device = devices.current(request)
    assert device
    if request.method == "POST":
        endpoint, *keys = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
        if "off" in request.POST:
            device.subscriptions.filter(endpoint=endpoint.replace("\0", "")).delete()
        else:
            try:
                subscriptions.subscribe(player, device, endpoint, *keys)
            except Refusal as refusal:
                return JsonResponse({"message": refusal.message}, status=refusal.status)
    endpoints = device.subscriptions.values_list("endpoint", flat=True)
    return JsonResponse({"endpoints": list(endpoints)})
