from django.urls import include, path

from clubs.club import home, views

urlpatterns = [
    path("", include("clubs.exports.urls")),
    path("clubs/new", views.found, name="found-club"),
    path("clubs/<code:code>/", home.page, name="club"),
    path("clubs/<code:code>/settings", views.configure, name="club-settings"),
    path("clubs/<code:code>/invite", views.reset_invite, name="reset-invite"),
    path("clubs/<code:code>/notices", views.post_notice, name="post-notice"),
    path("clubs/<code:code>/notices/<id:notice_id>/remove", views.take_down, name="take-down"),
    path("clubs/<code:code>/log", views.read_log, name="club-log"),
    path("calendar/<code:secret>.ics", views.calendar, name="calendar"),
]
