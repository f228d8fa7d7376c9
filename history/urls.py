from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("rounds/<id:card_id>/card", RedirectView.as_view(url="/"), name="card"),
]
