from django.urls import path

from clubs.handicaps import views

urlpatterns = [
    path("clubs/<code:code>/handicaps", views.handicap_list, name="handicaps"),
    path("clubs/<code:code>/handicaps/<id:member_id>", views.handicap, name="handicap"),
]
