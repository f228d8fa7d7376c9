from django.urls import include, path

from history.views import account, card, record

urlpatterns = [
    path("history/", record.rounds, name="history"),
    path("history/courses", record.courses, name="my-courses"),
    path("history/rivals", record.rival_list, name="rivals"),
    path("history/rivals/<id:rival_id>", record.versus, name="versus"),
    path("rounds/<id:card_id>/card", card.scorecard, name="card"),
    path("account/name", account.rename, name="rename"),
    path("account/bring-along", account.bring_along, name="bring-along"),
    path("account/delete", account.delete, name="delete-account"),
    path("", include("history.review.urls")),
]
