from django.urls import path

from inbox import views

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/banners", views.banners, name="banners"),
    path("inbox/<id:message_id>/read", views.mark_read, name="mark-read"),
    path("inbox/seen", views.seen, name="messages-seen"),
    path("inbox/choices", views.choose, name="message-choices"),
    path("inbox/push", views.push, name="push"),
]
