from django.urls import path

from clubs.contests import new_views, views

urlpatterns = [
    path("clubs/<code:code>/new", new_views.new, name="new-competition"),
    path("events/<code:code>/copy", new_views.copy, name="copy-event"),
    path("results/<code:secret>", views.public_results, name="public-results"),
]
