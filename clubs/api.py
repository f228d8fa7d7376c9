"""Every club route of the API."""

from ninja import Router

router = Router()
for noun in ("club", "events", "championships", "knockouts", "seasons", "handicaps", "tablets"):
    router.add_router("", f"clubs.{noun}.api.router")
router.add_router("", "clubs.events.side_game_api.router")
