from django.urls import include, path

from clubs import access
from clubs.contests import views as contests
from clubs.knockouts import views

_knockout = [
    path("", views.page, name="knockout"),
    path("award/<id:match_id>", views.award, name="award-match"),
    *contests.routes(access.at_knockout),
]

urlpatterns = [path("knockouts/<code:code>/", include(_knockout))]
