from django.urls import path

from clubs.tablets import managing_views as managing
from clubs.tablets import views

_TABLETS = "clubs/<code:code>/tablets"
_MEMBER = "tablet/members/<id:member_id>/"

urlpatterns = [
    path(_TABLETS, managing.listing, name="club-tablets"),
    path(f"{_TABLETS}/new", managing.make, name="make-tablet"),
    path(f"{_TABLETS}/<id:tablet_id>/end", managing.end, name="end-tablet"),
    path(f"{_TABLETS}/members/<id:member_id>/remove", managing.take_off, name="take-off-tablets"),
    path("tablet/", views.names, name="tablet"),
    path("tablet/organiser", managing.take_back, name="tablet-take-back"),
    path("tablet/boards/<code:code>", views.board, name="tablet-board"),
    path(_MEMBER, views.confirm, name="tablet-confirm"),
    path(f"{_MEMBER}events", views.turn, name="tablet-turn"),
    path(f"{_MEMBER}events/<code:code>", views.play, name="tablet-play"),
    path(f"{_MEMBER}rounds/<id:card_id>", views.round_page, name="tablet-round"),
]
