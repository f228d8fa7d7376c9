from django.urls import include, path

from clubs import access
from clubs.contests import views as contests
from clubs.events import planning_views, team_views, views
from clubs.guards import for_organisers

_event = [
    path("", views.page, name="event"),
    path("edit", planning_views.change, name="edit-event"),
    path("close", planning_views.close, name="close-event"),
    path("cancel", planning_views.cancel, name="cancel-event"),
    path("teams", for_organisers(access.at_event)(team_views.pick), name="event-teams"),
    path("nudge", views.nudge, name="nudge-event"),
    path("withdraw", views.withdraw, name="withdraw"),
    path("course", views.play_course, name="play-course"),
    path("admit", views.admit, name="admit"),
    path("admit/<id:member_id>", views.admit, name="admit"),
    path("disqualify/<id:card_id>", views.ruling, {"out": True}, name="disqualify"),
    path("reinstate/<id:card_id>", views.ruling, {"out": False}, name="reinstate"),
    *contests.routes(access.at_event),
]

urlpatterns = [path("events/<code:code>/", include(_event))]
