from django.urls import path

from history.views import card, downloads, record, rivals, statistics

urlpatterns = [
    path("history/", record.rounds, name="history"),
    path("history/courses", record.courses, name="my-courses"),
    path("history/rivals", rivals.rival_list, name="rivals"),
    path("history/rivals/<id:rival_id>", rivals.versus, name="versus"),
    path("rounds/<id:card_id>/card", card.scorecard, name="card"),
    path("history/rounds.csv", downloads.rounds_csv, name="rounds-csv"),
    path("account/export.json", downloads.everything_json, name="export"),
    path("history/statistics", statistics.figures, name="statistics"),
]
