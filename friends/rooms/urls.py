from django.urls import path

from friends.rooms import views

urlpatterns = [
    path("rounds/<id:card_id>/watch", views.watch, name="watch"),
    path("watching", views.set_watchable, name="watching"),
]
