from django.urls import include, path

_NOUNS = [
    "club",
    "members",
    "roster",
    "events",
    "championships",
    "knockouts",
    "seasons",
    "contests",
    "handicaps",
    "tablets",
    "night",
]

urlpatterns = [path("", include(f"clubs.{noun}.urls")) for noun in _NOUNS]
