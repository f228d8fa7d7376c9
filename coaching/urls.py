from django.urls import path

from coaching import drills, fair_play, learn, lessons, puzzles, replays, views
from coaching.ladder import views as ladder

urlpatterns = [
    path("learn/", learn.learn, name="learn"),
    path("learn/first-hole", lessons.first_hole, name="first-hole"),
    path("learn/daily/<id:number>", puzzles.daily, name="daily-puzzle"),
    path("learn/puzzles/<id:number>/<id:level>", puzzles.endless, name="puzzle"),
    path("learn/lessons/<id:number>", puzzles.lesson, name="lesson"),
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
