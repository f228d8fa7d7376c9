"""Every club route of the API."""

from ninja import Router

router = Router()
for noun in ("club", "events", "championships", "seasons", "handicaps"):
    router.add_router("", f"clubs.{noun}.api.router")
