from django.urls import path

from play import pages, views

urlpatterns = [
    path("rounds/<id:card_id>", views.round_page, name="round"),
    path("rounds/<id:card_id>/discard", views.discard, name="discard"),
    *pages.urlpatterns,
]
