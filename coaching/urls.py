from django.urls import path
from django.views.generic import TemplateView

from coaching import drills, fair_play, replays, views
from coaching.ladder import views as ladder

urlpatterns = [
    path("learn/", TemplateView.as_view(template_name="coaching/learn.html"), name="learn"),
    path("history/drill", drills.drill, name="drill"),
    path("history/drill/<id:blunder_id>", drills.answer, name="drill-answer"),
    path("rounds/<id:card_id>/holes/<id:hole>", replays.replay, name="replay"),
    path("rounds/<id:card_id>/holes/<id:hole>/rival", ladder.watch, name="rival-replay"),
    path("learn/ladder", ladder.ladder, name="ladder"),
    path("rounds/<id:card_id>/review", views.review, name="review"),
    path("rounds/<id:card_id>/review/<id:hole>/<id:at>", replays.better_line, name="better-line"),
    path("rounds/<id:card_id>/review/<id:hole>/<id:at>/try", views.try_again, name="try-again"),
    path("review", views.review_hole, name="review-hole"),
    path("review/try", views.try_hole, name="try-hole"),
    path("review/replay", replays.replay_hole, name="replay-hole"),
    path("events/<code:code>/cards", fair_play.event_cards, name="event-cards"),
]
