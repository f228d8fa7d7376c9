"""A signed-in player's own settings."""

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.errors import NotFound
from common.limits.addresses import address_of
from common.ui.forms import Form
from common.ui.links import absolute_url
from players import accounts, forms, links, offers, sessions, tokens
from players.entry_views import show_recovery_code
from players.models import OneUseLink, Player
from players.visitors import with_player


@with_player
def account(request: HttpRequest, player: Player) -> HttpResponse:
    context = {"mail": settings.EMAIL_HOST, "offered": offers.waiting(request, player)}
    return render(request, "players/account.html", context)


@with_player
def change_password(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.ChangePasswordForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            confirm_password(request, player, data["current"])
            accounts.change_password(player, data["password"])
            auth.update_session_auth_hash(request, player)
            messages.success(
                request, _("Your password is changed, and other devices are signed out.")
            )
            return redirect("account")
    return _form_page(request, form, _("Change your password"), _("Change password"))


@with_player
def change_email(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.EmailForm(request, initial={"email": player.email})
    if form.is_valid():
        with form.showing_refusals() as data:
            confirm_password(request, player, data["current"])
            accounts.set_email(player, data["email"])
            messages.success(request, _("Your e-mail address is saved."))
            return redirect("account")
    return _form_page(request, form, _("E-mail for password resets"), _("Save"))


@with_player
def renew_recovery_code(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.ConfirmForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            confirm_password(request, player, data["current"])
            return show_recovery_code(
                request, accounts.new_recovery_code(player), reverse("account")
            )
    return _form_page(request, form, _("New recovery code"), _("Replace my code"))


@require_POST
@with_player
def device_link(request: HttpRequest, player: Player) -> HttpResponse:
    secret = links.issue(player, OneUseLink.Purpose.DEVICE)
    url = absolute_url(request, reverse("arrive", args=[secret]))
    return render(request, "players/device_link.html", {"url": url})


@require_POST
@with_player
def sign_out_everywhere(request: HttpRequest, player: Player) -> HttpResponse:
    if player.is_guest:
        # A guest has no way back in, so this device stays.
        with sessions.saved_together(request):
            accounts.sign_out_everywhere(player)
            auth.update_session_auth_hash(request, player)
        messages.success(request, _("Every other device is signed out."))
        return redirect("account")
    accounts.sign_out_everywhere(player)
    sessions.log_out(request)
    messages.success(request, _("You are signed out everywhere."))
    return redirect("signin")


@with_player
def api_tokens(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.TokenForm(request)
    secret = None
    if form.is_valid():
        with form.showing_refusals() as data:
            secret = tokens.issue(player, data["name"])
            form = forms.TokenForm(request, bound=False)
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


def _form_page(request: HttpRequest, form: Form, heading: str, button: str) -> HttpResponse:
    context = {"form": form, "heading": heading, "button": button, "back": reverse("account")}
    return render(request, "common/form_page.html", context)
