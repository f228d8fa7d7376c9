from django.urls import path

from friends.groups import settings_views, views

_GROUP = "groups/<code:code>/"
_MEMBER = f"{_GROUP}members/<id:member_id>/"

urlpatterns = [
    path("groups/new", views.new_group, name="new-group"),
    path("g/<code:invite>", views.invite, name="group-invite"),
    path(_GROUP, views.group, name="group"),
    path(f"{_GROUP}table", views.month, name="group-month"),
    path(f"{_GROUP}winners", views.winners, name="group-winners"),
    path(f"{_GROUP}terms", settings_views.change_terms, name="group-terms"),
    path(f"{_GROUP}members", settings_views.members, name="group-members"),
    path(f"{_GROUP}nudge/<id:player_id>", views.nudge, name="nudge"),
    path(f"{_GROUP}leave", settings_views.leave, name="leave-group"),
    path(f"{_GROUP}invite", settings_views.change_invite, name="change-group-invite"),
    path(f"{_MEMBER}remove", settings_views.remove, name="remove-from-group"),
    path(f"{_GROUP}same-person", settings_views.same_person, name="same-person"),
    path("groups/undo/<id:member_id>", settings_views.undo_new_maker, name="undo-new-maker"),
]
