from django.urls import include, path

urlpatterns = [
    path("", include(f"friends.{noun}.urls")) for noun in ("groups", "rooms", "rematches")
]
