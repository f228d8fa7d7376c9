"""The account forms. They only collect; `accounts` judges."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from common.ui.forms import Form, text_field


def _username() -> forms.CharField:
    attributes = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
    return forms.CharField(label=_("Username"), max_length=200, widget=forms.TextInput(attributes))


def _password(label: StrOrPromise) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


def _new_password(label: StrOrPromise) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(
        label=label, strip=False, widget=widget, help_text=_("8 characters or more.")
    )


class NameForm(Form):
    name = text_field(_("Your name"), autocomplete="nickname")


class DeviceCodeForm(Form):
    code = forms.CharField(
        label=_("Code from your other device"),
        help_text=_("On that device, open You and tap “Add a device”."),
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


class SignInForm(Form):
    username = _username()
    password = _password(_("Password"))


class SignUpForm(Form):
    name = text_field(
        _("Your name"), autocomplete="nickname", help_text=_("Shown on leaderboards.")
    )
    username = _username()
    password = _new_password(_("Password"))
    email = forms.EmailField(
        label=_("E-mail (optional)"),
        required=False,
        help_text=_("Only for resetting your password."),
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        if request.user.is_authenticated:
            del self.fields["name"]
        if not settings.EMAIL_HOST:
            del self.fields["email"]


class ConfirmForm(Form):
    current = _password(_("Your password"))


class ChangePasswordForm(ConfirmForm):
    password = _new_password(_("New password"))


class EmailForm(ConfirmForm):
    email = forms.EmailField(label=_("E-mail"), required=False, help_text=_("Empty removes it."))


class RecoverForm(Form):
    username = _username()
    code = text_field(_("Recovery code"), max_length=200)
    password = _new_password(_("New password"))


class AskResetForm(Form):
    username = _username()


class ResetForm(Form):
    password = _new_password(_("New password"))


class TokenForm(Form):
    name = text_field(_("What is the token for?"))
