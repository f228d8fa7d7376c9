from django.urls import path

from clubs.contests import new_views, views

# Each kind's own address opens the one form with that kind chosen.
_KINDS = {
    "events": "event",
    "series": "series",
    "championships": "championship",
    "seasons": "season",
}

urlpatterns = [
    path("clubs/<code:code>/new", new_views.new, name="new-competition"),
    *(
        path(f"clubs/<code:code>/{plural}/new", new_views.new, {"kind": kind}, name=f"new-{kind}")
        for plural, kind in _KINDS.items()
    ),
    path("events/<code:code>/copy", new_views.copy, name="copy-event"),
    path("results/<code:secret>", views.public_results, name="public-results"),
]
