from django.urls import path

from clubs.events import planning_views
from clubs.seasons import views

urlpatterns = [
    path("clubs/<code:code>/honours", views.honours, name="honours"),
    path("clubs/<code:code>/series/new", planning_views.new_series, name="new-series"),
    path("clubs/<code:code>/seasons/new", views.new, name="new-season"),
    path("seasons/<code:code>/", views.page, name="season"),
    path("seasons/<code:code>/edit", views.edit, name="edit-season"),
]
