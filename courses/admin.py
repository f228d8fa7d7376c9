from django.contrib import admin
from django.http import HttpRequest

from common.ui.admin import HostAdmin
from courses.models import Competition, Scorecard


@admin.register(Competition)
class CompetitionAdmin(HostAdmin):
    list_display = ["__str__", "code", "kind", "creator", "closes"]
    list_filter = ["kind", "sealed"]
    list_select_related = ["creator"]
    search_fields = ["name", "code"]
    fields = ["name", "code", "kind", "creator", "deals", "undo", "hints", "opens", "closes"]
    editable = ["name"]

    @admin.display
    def deals(self, competition: Competition) -> str:
        deals = " ".join(competition.public_deals or ["Sealed until the close"])
        return f"{deals} ({competition.course.rules})"


@admin.register(Scorecard)
class ScorecardAdmin(HostAdmin):
    list_display = ["__str__", "name", "competition", "status", "total", "ranked", "hidden"]
    list_filter = ["status", "ranked", "hidden"]
    search_fields = ["name", "competition__name", "competition__code"]
    fields = ["name", "player", "competition", "status", "hole_scores", "ranked", "hidden"]
    editable = ["hidden"]

    def has_change_permission(self, request: HttpRequest, obj: Scorecard | None = None) -> bool:
        """A closed result stands, and a club's cards are for its organisers to rule on."""
        fixed = obj and (obj.competition.closed or obj.competition.policy.members_only)
        return not fixed and super().has_change_permission(request, obj)
