from django.urls import path

from inbox import views

urlpatterns = [
    path("inbox/banners", views.banners, name="banners"),
    path("inbox/<id:message_id>/read", views.mark_read, name="mark-read"),
]
