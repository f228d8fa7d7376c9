"""A signed-in player's own settings."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.codes import digest
from common.errors import NotFound
from common.limits.addresses import address_of
from players import accounts, devices, forms, offers, repeats, tokens
from players.entry_views import new_recovery_code
from players.models import Player
from players.visitors import next_url, with_player


@with_player
def account(request: HttpRequest, player: Player) -> HttpResponse:
    context = {
        "mail": settings.EMAIL_HOST,
        "offered": offers.waiting(player),
        "devices": player.devices.unexpired().order_by("-last_used"),
        "here": devices.current(request),
    }
    return render(request, "players/account.html", context)


@with_player
def change_password(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.ChangePasswordForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            confirm_password(request, player, data["current"])
            accounts.set_password(player, data["password"])
            with transaction.atomic():
                accounts.save_password(player)
                repeats.sign_in(request, player)
            messages.success(
                request, _("Your password is changed, and other devices are signed out.")
            )
            return redirect("account")
    return form.page(_("Change your password"), _("Change password"), back=reverse("account"))


@with_player
def change_email(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.EmailForm(request, editing={"email": player.email})
    if form.is_valid():
        with form.showing_refusals() as data:
            confirm_password(request, player, data["current"])
            accounts.set_email(player, data["email"])
            messages.success(request, _("Your e-mail address is saved."))
            return redirect("account")
    return form.page(_("E-mail for password resets"), _("Save"), back=reverse("account"))


@with_player
def renew_recovery_code(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.ConfirmForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            confirm_password(request, player, data["current"])
            with transaction.atomic():
                return new_recovery_code(request, player, reverse("account"))
    return form.page(_("New recovery code"), _("Replace my code"), back=reverse("account"))


@with_player
def show_recovery_code(request: HttpRequest, player: Player) -> HttpResponse:
    for code in map(accounts.as_recovery_code, repeats.secrets_to_show(request)):
        if digest(code.replace("-", "")) == player.recovery_digest:
            return render(request, "players/recovery_code.html", {"code": code})
    return redirect(next_url(request))


@require_POST
@with_player
def dismiss_secret(request: HttpRequest, player: Player) -> HttpResponse:
    repeats.dismiss_secrets(request)
    return redirect(next_url(request))


@require_POST
@with_player
def sign_out_everywhere(request: HttpRequest, player: Player) -> HttpResponse:
    if player.is_guest:
        # A guest has no way back in, so this device stays.
        with transaction.atomic():
            accounts.sign_out_everywhere(player)
            repeats.sign_in(request, player)
        messages.success(request, _("Every other device is signed out."))
        return redirect("account")
    accounts.sign_out_everywhere(player)
    devices.step_aside(request)
    messages.success(request, _("You are signed out everywhere."))
    return redirect("signin")


@with_player
def api_tokens(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.TokenForm(request)
    if form.is_valid():
        with form.showing_refusals() as data, transaction.atomic():
            tokens.issue(player, data["name"], repeats.new_secret(request))
            return redirect("tokens")
    live = set(player.tokens.values_list("digest", flat=True))
    secret = next((s for s in repeats.secrets_to_show(request) if digest(s) in live), None)
    context = {"form": form, "secret": secret, "tokens": player.tokens.order_by("-created")}
    return render(request, "players/tokens.html", context)


@require_POST
@with_player
def revoke_token(request: HttpRequest, player: Player, token_id: int) -> HttpResponse:
    if not tokens.revoke(player, token_id):
        raise NotFound(_("You have no such token."))
    messages.success(request, _("The token is revoked."))
    return redirect("tokens")


def confirm_password(request: HttpRequest, player: Player, password: str) -> None:
    accounts.check_password(player.username or "", password, address_of(request), field="current")
