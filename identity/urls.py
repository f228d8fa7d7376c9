from django.urls import path

from identity import views

urlpatterns = [
    path("account/name", views.rename, name="rename"),
    path("account/bring-along", views.bring_along, name="bring-along"),
    path("account/delete", views.delete, name="delete-account"),
]
