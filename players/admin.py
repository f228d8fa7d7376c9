from django.contrib import admin

from common.ui.admin import HostAdmin
from players.models import Player


@admin.register(Player)
class PlayerAdmin(HostAdmin):
    list_display = ["name", "username", "is_active", "is_staff", "joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["name", "username"]
    fields = ["name", "username", "email", "is_active", "is_staff", "is_superuser", "joined"]
    editable = ["email", "is_active", "is_staff", "is_superuser"]
