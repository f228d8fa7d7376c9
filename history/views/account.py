"""The account pages that touch a player's whole record."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from common.ui.forms import Form
from history import identity
from players.account_views import confirm_password
from players.forms import ConfirmForm, NameForm
from players.models import Player
from players.visitors import LEFT_BEHIND, next_url, with_player


@with_player
def rename(request: HttpRequest, player: Player) -> HttpResponse:
    form = NameForm(request, initial={"name": player.name})
    if form.is_valid():
        with form.showing_refusals() as data:
            identity.rename(player, data["name"])
            return redirect("account")
    context = {
        "form": form,
        "heading": "Change your name",
        "intro": "Boards that have closed keep the old one. In a club, an organiser renames you.",
        "button": "Rename",
        "back": reverse("account"),
    }
    return render(request, "common/form_page.html", context)


@with_player
def bring_along(request: HttpRequest, player: Player) -> HttpResponse:
    guest = Player.objects.filter(pk=request.session.get(LEFT_BEHIND, 0), username=None).first()
    if guest and identity.has_played(guest):
        if request.method != "POST":
            return render(request, "history/bring_along.html", {"guest": guest})
        if "bring" in request.POST:
            identity.merge(guest, player)
            messages.success(request, "Those rounds are now in your history.")
    request.session.pop(LEFT_BEHIND, None)
    return redirect(next_url(request))


@with_player
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = Form(request) if player.is_guest else ConfirmForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            if not player.is_guest:
                confirm_password(request, player, data["current"])
            identity.delete(player)
            auth.logout(request)
            messages.success(request, "Your account and your personal data are deleted.")
            return redirect("home")
    context = {"form": form, "heading": "Delete your account", "button": "Delete for good"}
    return render(
        request, "history/delete.html", context | {"danger": True, "back": reverse("account")}
    )
