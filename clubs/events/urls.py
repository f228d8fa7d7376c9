from django.urls import URLPattern, include, path

from clubs import access
from clubs.events import board_views, planning_views, views
from clubs.guards import Finder, for_members


def board_routes(find: Finder) -> list[URLPattern]:
    shown = {
        "screen": board_views.screen,
        "print": board_views.paper,
        "results.csv": board_views.csv,
    }
    return [path(route, for_members(find)(view)) for route, view in shown.items()]


_event = [
    path("", views.page, name="event"),
    path("edit", planning_views.edit_event, name="edit-event"),
    path("copy", planning_views.copy_event, name="copy-event"),
    path("cancel", planning_views.cancel_event, name="cancel-event"),
    path("withdraw", views.withdraw, name="withdraw"),
    path("course", views.play_course, name="play-course"),
    path("admit", views.admit, name="admit"),
    path("admit/<id:member_id>", views.admit, name="admit"),
    path("disqualify/<id:card_id>", views.ruling, {"out": True}, name="disqualify"),
    path("reinstate/<id:card_id>", views.ruling, {"out": False}, name="reinstate"),
    *board_routes(access.at_event),
]

urlpatterns = [
    path("clubs/<code:code>/events/new", planning_views.new_event, name="new-event"),
    path("events/<code:code>/", include(_event)),
]
