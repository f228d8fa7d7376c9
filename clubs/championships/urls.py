from django.urls import include, path

from clubs import access
from clubs.championships import views
from clubs.events import planning_views
from clubs.events.urls import board_routes

urlpatterns = [
    path(
        "clubs/<code:code>/championships/new",
        planning_views.new_championship,
        name="new-championship",
    ),
    path("championships/<code:code>/", views.championship, name="championship"),
    path("championships/<code:code>/", include(board_routes(access.at_championship))),
]
