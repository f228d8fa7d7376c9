"""The admin's screen for players."""

from typing import Any, cast

from django.contrib import admin
from django.http import HttpRequest

from common.ui.admin import HostAdmin
from moderation import actions
from players.models import OperatorAction, Player


@admin.register(Player)
class PlayerAdmin(HostAdmin):
    list_display = ["name", "username", "is_active", "is_staff", "joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["name", "username"]
    fields = ["name", "username", "email", "is_active", "is_staff", "is_superuser", "joined"]
    editable = ["email", "is_active", "is_staff", "is_superuser"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Unticking Active is a suspension, so it hides the name too, and is logged."""
        if "is_active" in form.changed_data:
            kind = OperatorAction.Kind.REINSTATE if obj.is_active else OperatorAction.Kind.SUSPEND
            stored = Player.objects.get(pk=obj.pk)
            if not stored.is_staff:
                actions.act(cast(Player, request.user), kind, stored)
        super().save_model(request, obj, form, change)
