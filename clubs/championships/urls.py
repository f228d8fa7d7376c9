from django.urls import include, path

from clubs import access
from clubs.championships import views
from clubs.contests import views as contests

_championship = [
    path("", views.page, name="championship"),
    path("cut", views.cut, name="cut"),
    *contests.routes(access.at_championship),
]

urlpatterns = [path("championships/<code:code>/", include(_championship))]
