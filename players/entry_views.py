"""Getting in and out: signing up, in and out, other devices, and a forgotten password."""

from functools import partial
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from common.errors import NotFound
from common.limits.addresses import address_of
from common.ui.links import absolute_url
from players import accounts, forms, links, logins, mail
from players.models import OneUseLink, Player
from players.visitors import next_url, sign_in, visitor


def signin(request: HttpRequest) -> HttpResponse:
    form = forms.SignInForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            address = address_of(request)
            player = accounts.check_password(data["username"], data["password"], address)
            return redirect(_enter(request, player))
    context = {"heading": "Sign in", "button": "Sign in", "form": form}
    return render(request, "players/signin.html", context)


def signup(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player and not player.is_guest:
        return redirect(next_url(request, reverse("account")))
    form = forms.SignUpForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            credentials = data["username"], data["password"]
            if player:
                accounts.register(player, *credentials)
            else:
                player = accounts.create_account(data["name"], *credentials, address_of(request))
                auth.login(request, player)
            accounts.set_email(player, data.get("email", ""))
            return show_recovery_code(request, player, next_url(request))
    context = {"heading": "Make an account", "button": "Make my account", "form": form}
    return render(request, "players/signup.html", context)


def switch(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player and request.method != "POST":
        return render(request, "players/switch.html", {"next": next_url(request)})
    if player:
        auth.logout(request)
        logins.changed(player.pk)
    return redirect(next_url(request))


def arrive(request: HttpRequest, secret: str) -> HttpResponse:
    if request.method == "POST":
        player = links.use(secret, OneUseLink.Purpose.DEVICE)
        messages.success(request, "This device is signed in.")
        return redirect(_enter(request, player))
    player = links.owner(secret, OneUseLink.Purpose.DEVICE)
    return render(request, "players/arrive.html", {"owner": player})


def recover(request: HttpRequest) -> HttpResponse:
    form = forms.RecoverForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            address = address_of(request)
            player = accounts.recover(data["username"], data["code"], data["password"], address)
            return show_recovery_code(request, player, _enter(request, player))
    context = {"heading": "Reset your password", "button": "Set password", "form": form}
    return render(request, "players/recover.html", context | {"mail": settings.EMAIL_HOST})


def ask_reset(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_HOST:
        raise NotFound("This server sends no e-mail. Use your recovery code, or ask the host.")
    form = forms.AskResetForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            mail.send_reset_link(
                data["username"], address_of(request), partial(absolute_url, request)
            )
            messages.success(
                request, "If that account has an e-mail address, a link is on its way."
            )
            return redirect("signin")
    context = {"heading": "Reset by e-mail", "button": "Send me a link", "form": form}
    return render(request, "common/form_page.html", context)


def reset(request: HttpRequest, secret: str) -> HttpResponse:
    links.owner(secret, OneUseLink.Purpose.RESET)
    form = forms.ResetForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            # Atomic, so that a refused password does not use the link up.
            with transaction.atomic():
                player = links.use(secret, OneUseLink.Purpose.RESET)
                accounts.reset_password(player, data["password"])
            messages.success(request, "Your password is changed.")
            return redirect(_enter(request, player))
    context = {"heading": "Choose a new password", "button": "Set password", "form": form}
    return render(request, "common/form_page.html", context)


def show_recovery_code(request: HttpRequest, player: Player, then: str) -> HttpResponse:
    context = {"code": accounts.new_recovery_code(player), "next": then}
    return render(request, "players/recovery_code.html", context)


def _enter(request: HttpRequest, player: Player) -> str:
    """Sign in, and say where to go next."""
    then = next_url(request)
    if sign_in(request, player):
        return f"{reverse('bring-along')}?{urlencode({'next': then})}"
    return then
