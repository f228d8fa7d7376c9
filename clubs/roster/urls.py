from django.urls import path

from clubs.roster import views

urlpatterns = [path("clubs/<code:code>/roster", views.import_roster, name="roster")]
