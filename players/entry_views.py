"""Accounts: signing up, signing in, and a forgotten password."""

from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from common.errors import NotFound
from common.limits.addresses import address_of
from common.ui.links import absolute_url
from players import accounts, forms, links, mail, offers, repeats
from players.models import OneUseLink, Player
from players.visitors import next_url, visitor


def signin(request: HttpRequest) -> HttpResponse:
    form = forms.SignInForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            address = address_of(request)
            player = accounts.check_password(data["username"], data["password"], address)
            with transaction.atomic():
                return redirect(enter(request, player))
    private = settings.INVITE_ONLY
    return form.page(_("Sign in"), _("Sign in"), "players/signin.html", private=private)


def signup(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player and not player.is_guest:
        return redirect(next_url(request, reverse("account")))
    form = forms.SignUpForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            account = player or accounts.unsaved_player(data["name"], address_of(request))
            accounts.set_credentials(account, data["username"], data["password"])
            account.email = data.get("email", "")
            with transaction.atomic():
                accounts.save_account(account)
                if player is None:
                    repeats.sign_in(request, account)
                return new_recovery_code(request, account, next_url(request))
    return form.page(_("Make an account"), _("Make my account"), "players/signup.html")


def recover(request: HttpRequest) -> HttpResponse:
    form = forms.RecoverForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            address = address_of(request)
            player = accounts.check_recovery_code(data["username"], data["code"], address)
            accounts.set_password(player, data["password"])
            with transaction.atomic():
                accounts.recover(player)
                return new_recovery_code(request, player, enter(request, player))
    heading, button = _("Reset your password"), _("Set password")
    return form.page(heading, button, "players/recover.html", mail=settings.EMAIL_HOST)


def ask_reset(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_HOST:
        raise NotFound(_("This server sends no e-mail. Use your recovery code, or ask the host."))
    form = forms.AskResetForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            onward = f"?{urlencode({'next': then})}" if (then := next_url(request, "")) else ""
            mail.send_reset_link(
                data["username"],
                address_of(request),
                lambda path: absolute_url(request, path + onward),
            )
            messages.success(
                request, _("If that account has an e-mail address, a link is on its way.")
            )
            return redirect(reverse("signin") + onward)
    return form.page(_("Reset by e-mail"), _("Send me a link"))


def reset(request: HttpRequest, secret: str) -> HttpResponse:
    player = links.owner(secret, OneUseLink.Purpose.RESET)
    form = forms.ResetForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            accounts.set_password(player, data["password"])
            with transaction.atomic():
                links.use(secret, OneUseLink.Purpose.RESET)
                accounts.reset_password(player)
                then = enter(request, player)
            messages.success(request, _("Your password is changed."))
            return redirect(then)
    return form.page(_("Choose a new password"), _("Set password"))


def new_recovery_code(request: HttpRequest, player: Player, then: str) -> HttpResponse:
    """Call in a transaction."""
    accounts.new_recovery_code(player, repeats.new_secret(request))
    return redirect(repeats.made(reverse("show-recovery-code", query={"next": then})))


def enter(request: HttpRequest, player: Player) -> str:
    """Sign in, and say where to go next."""
    then, before = next_url(request), visitor(request)
    repeats.sign_in(request, player)
    if before and before.is_guest and before != player:
        offers.make(before, player)
        then = reverse("bring-along", query={"next": then})
    return repeats.made(then)
