from django.urls import include, path

from clubs import access
from clubs.boards import views as boards
from clubs.contests import views as competitions
from clubs.knockouts import views

_knockout = [
    path("", views.page, name="knockout"),
    path("award/<id:match_id>", views.award, name="award-match"),
    *boards.routes(access.at_knockout),
    *competitions.routes(access.at_knockout),
]

urlpatterns = [path("knockouts/<code:code>/", include(_knockout))]
