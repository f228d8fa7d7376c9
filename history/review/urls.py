from django.urls import path

from history.review import views
from history.views import statistics

urlpatterns = [
    path("history/statistics", statistics.figures, name="statistics"),
    path("rounds/<id:card_id>/holes/<id:hole>", views.replay, name="replay"),
    path("rounds/<id:card_id>/review", views.review, name="review"),
    path("rounds/<id:card_id>/review/<id:hole>/<id:at>", views.better_line, name="better-line"),
]
