from django.urls import path

from identity import lost_phone_views, request_views, views

_MEMBER = "<code:code>/members/<id:member_id>"

urlpatterns = [
    path("account/name", views.rename, name="rename"),
    path("account/bring-along", views.bring_along, name="bring-along"),
    path("account/delete", views.delete, name="delete-account"),
    path("i-am", request_views.is_that_you, name="is-that-you"),
    path("i-am/waiting", request_views.waiting, name="waiting"),
    path("i-am/<id:request_id>/answer", request_views.answer, name="answer-request"),
    path("member/<code:secret>", lost_phone_views.open_link, name="claim"),
    path("g/back/<code:secret>", lost_phone_views.open_link, name="group-personal-link"),
    path(f"clubs/{_MEMBER}/link", lost_phone_views.for_a_club, name="lost-phone"),
    path(f"groups/{_MEMBER}/link", lost_phone_views.for_a_group, name="new-group-link"),
]
