from django.urls import include, path

from clubs import access
from clubs.contests import views as contests
from clubs.events import team_views
from clubs.guards import for_organisers
from clubs.seasons import views

_season = [
    path("", views.page, name="season"),
    path("edit", views.edit, name="edit-season"),
    path("end", views.end, name="end-season"),
    path("reopen", views.reopen, name="reopen-season"),
    path("divisions", views.split_into_divisions, name="divisions"),
    path("rescore", views.rescore, name="rescore"),
    path("teams", for_organisers(access.in_season)(team_views.pick), name="season-teams"),
    *contests.routes(access.in_season),
]

urlpatterns = [
    path("clubs/<code:code>/honours", views.honours_board, name="honours"),
    path("seasons/<code:code>/", include(_season)),
]
