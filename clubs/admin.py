from django.contrib import admin

from clubs.models import Club, Event, Member
from common.ui.admin import HostAdmin


@admin.register(Club)
class ClubAdmin(HostAdmin):
    list_display = ["name", "time_zone", "founded"]
    search_fields = ["name"]
    fields = ["name", "code", "time_zone", "approval", "founded"]
    editable = ["name"]


@admin.register(Member)
class MemberAdmin(HostAdmin):
    list_display = ["name", "club", "status", "organiser"]
    list_filter = ["status", "organiser"]
    search_fields = ["name", "club__name"]
    fields = ["name", "club", "player", "status", "organiser", "joined"]
    editable = ["organiser"]


@admin.register(Event)
class EventAdmin(HostAdmin):
    list_display = ["competition", "club", "format", "net"]
    search_fields = ["competition__name", "club__name"]
    fields = ["competition", "club", "format", "net", "season", "championship"]
