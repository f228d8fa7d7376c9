"""The admin's screen for players."""

from typing import Any, cast

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _

from common.errors import Refusal
from common.ui.admin import HostAdmin
from identity.changes import require_another_operator
from moderation import actions
from players.models import OperatorAction, Player


class PlayerForm(forms.ModelForm[Player]):
    def clean(self) -> None:
        staff, active = self.cleaned_data["is_staff"], self.cleaned_data["is_active"]
        if staff and not active:
            raise forms.ValidationError(_("An operator cannot be suspended."))
        if not staff:
            try:
                require_another_operator(self.instance)
            except Refusal as refusal:
                raise forms.ValidationError(refusal.message) from None


@admin.register(Player)
class PlayerAdmin(HostAdmin):
    form = PlayerForm
    list_display = ["name", "username", "is_active", "is_staff", "joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["name", "username"]
    fields = ["name", "username", "email", "is_active", "is_staff", "is_superuser", "joined"]
    editable = ["email", "is_active", "is_staff", "is_superuser"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Unticking Active is a suspension, so it hides the name too, and is logged."""
        kind = OperatorAction.Kind.REINSTATE if obj.is_active else OperatorAction.Kind.SUSPEND
        obj.is_active = form.initial["is_active"]
        super().save_model(request, obj, form, change)
        if "is_active" in form.changed_data:
            actions.act(cast(Player, request.user), kind, obj)
