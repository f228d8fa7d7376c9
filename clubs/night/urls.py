from django.urls import path

from clubs.night import desk_views, door_views, screen_views

urlpatterns = [
    path("clubs/<code:code>/night", desk_views.start, name="start-night"),
    path("events/<code:code>/night", desk_views.desk, name="night"),
    path("events/<code:code>/tee", door_views.tee, name="tee"),
    path("events/<code:code>/card", door_views.card, name="own-card"),
    path("events/<code:code>/sheet", screen_views.sheet, name="night-sheet"),
]
