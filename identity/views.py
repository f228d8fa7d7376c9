"""The account pages that touch a player's whole record."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from common.personal import links
from common.text import isolate, name_key
from common.ui.forms import Form, flashing_refusals, options_field
from identity import changes
from identity.hidden_names import real_name
from players import devices, offers, playing_cookie
from players.account_views import confirm_password
from players.forms import ConfirmForm, NameForm
from players.models import Player
from players.visitors import next_url, with_player


@with_player
def rename(request: HttpRequest, player: Player) -> HttpResponse:
    form = NameForm(request, editing={"name": player.name})
    if form.is_valid():
        with form.showing_refusals() as data:
            changes.rename(player, data["name"])
            return redirect("account")
    intro = _("Boards that have closed keep the old one. In a club, an organiser renames you.")
    return form.page(_("Change your name"), _("Rename"), intro=intro, back=reverse("account"))


@with_player
def bring_along(request: HttpRequest, player: Player) -> HttpResponse:
    """Asks about one guest at a time. An offer stands until it is answered."""
    guests = offers.waiting(player)
    if request.method == "POST":
        named = request.POST.get("guest")
        guest = next((each for each in guests if named in (None, str(each.pk))), None)
        if guest and "bring" in request.POST:
            with flashing_refusals(request):
                changes.merge(guest, player, request.POST.get("agreed"))
                messages.success(request, _("Those rounds are now in your history."))
        elif guest and "discard" in request.POST:
            offers.decline(guest)
        guests = offers.waiting(player)
        if guests:
            return redirect(request.get_full_path())
    if not guests:
        return redirect(next_url(request))
    context = {
        "guest": guests[0],
        "changes": (planned := changes.plan_merge(guests[0], player)),
        "signature": links.signature(planned),
        "next": next_url(request),
    }
    return render(request, "identity/bring_along.html", context)


@with_player
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = Form(request) if player.is_guest else ConfirmForm(request)
    for guest in offers.waiting(player):
        form.fields[f"guest-{guest.pk}"] = _question_about(guest, player)
    if form.is_valid():
        with form.showing_refusals() as data:
            if not player.is_guest:
                confirm_password(request, player, data["current"])
            offered = player.offered_guests.filter(username=None, is_active=True)
            answers = {each: data.get(f"guest-{each.pk}", _guess(each, player)) for each in offered}
            guests = [each for each in offered if answers[each] == "delete"]
            changes.delete(player, guests)
            devices.step_aside(request)
            messages.success(request, _("Your account and your personal data are deleted."))
            return playing_cookie.say_deleted(redirect("home"), [player, *guests])
    heading, button = _("Delete your account"), _("Delete for good")
    return form.page(heading, button, "identity/delete.html", danger=True, back=reverse("account"))


def _question_about(guest: Player, player: Player) -> forms.Field:
    label = _("A guest called %(name)s played where you signed in. Was that you?")
    answers = {
        "delete": (_("That was me"), _("The guest is deleted too.")),
        "keep": (_("That was someone else"), _("The guest’s name and rounds stay.")),
    }
    return options_field(label % {"name": isolate(guest.name)}, answers, _guess(guest, player))


def _guess(guest: Player, player: Player) -> str:
    return "delete" if name_key(real_name(guest)) == name_key(real_name(player)) else "keep"
