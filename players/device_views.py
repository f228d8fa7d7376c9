"""One person on several devices, and several people on one."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.errors import NotFound
from common.limits.addresses import address_of
from common.ui.links import absolute_url
from players import accounts, device_codes, devices, forms, offers, repeats
from players.entry_views import enter
from players.models import Player
from players.visitors import next_url, visitor, with_player


def switch(request: HttpRequest) -> HttpResponse:
    """Who is playing here, who else has, and every way back in."""
    player, others = visitor(request), devices.remembered(request)
    form = forms.DeviceCodeForm(request, bound="code" in request.POST)
    if form.is_valid():
        with form.showing_refusals() as data:
            code = device_codes.check(data["code"], address_of(request), field="code")[0]
            return redirect(reverse("arrive", args=[code], query={"next": next_url(request)}))
    elif request.method == "POST" and not form.is_bound:
        chosen = {str(each.player_id): each for each in others}.get(request.POST.get("to", ""))
        if chosen:
            devices.switch_to(request, chosen)
        elif "to" not in request.POST:
            devices.step_aside(request)
        return redirect(next_url(request))
    context = {"form": form, "others": others, "offered": offers.waiting(player) if player else []}
    return render(request, "players/switch.html", context)


@with_player
def forget_me(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method == "POST":
        devices.forget_player(request, player.pk)
        return redirect("switch")
    elsewhere = player.devices.exclude(pk__in=[each.pk for each in devices.held(request).values()])
    return render(request, "players/forget.html", {"only_here": not elsewhere.exists()})


@with_player
def add_device(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method == "POST":
        with transaction.atomic():
            device_codes.issue(player, repeats.new_secret(request))
            return redirect("add-device")
    if not (code := device_codes.live_among(player, repeats.secrets_to_show(request))):
        return redirect("account")
    context = {
        "code": device_codes.shown(code),
        "url": absolute_url(request, reverse("arrive", args=[code])),
        "site": absolute_url(request, ""),
    }
    return render(request, "players/add_device.html", context)


def arrive(request: HttpRequest, secret: str) -> HttpResponse:
    """Only its button uses the code up, since chat apps fetch every link that they see."""
    code, player = device_codes.check(secret, address_of(request))
    if request.method != "POST":
        return render(request, "players/arrive.html", {"owner": player})
    with transaction.atomic():
        then = enter(request, device_codes.use(code))
    messages.success(request, _("This device is signed in."))
    return redirect(then)


@require_POST
@with_player
def sign_out_device(request: HttpRequest, player: Player, device_id: int) -> HttpResponse:
    """Not this one, which could be a guest's only way in."""
    here = devices.current(request)
    other = player.devices.exclude(pk=here.pk if here else 0).filter(pk=device_id)
    if not other.exists():
        raise NotFound(_("That device is signed out already."))
    accounts.sign_out(player, other)
    messages.success(request, _("That device is signed out."))
    return redirect("account")
