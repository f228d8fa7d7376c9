from django.urls import include, path

from clubs import access
from clubs.boards import views as boards
from clubs.championships import views
from clubs.contests import views as competitions

_championship = [
    path("", views.page, name="championship"),
    path("cut", views.cut, name="cut"),
    *boards.routes(access.at_championship),
    *competitions.routes(access.at_championship),
]

urlpatterns = [path("championships/<code:code>/", include(_championship))]
