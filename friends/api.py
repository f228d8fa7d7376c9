"""Every route of the API for playing with friends."""

from ninja import Router

router = Router()
for noun in ("groups", "rooms", "rematches"):
    router.add_router("", f"friends.{noun}.api.router")
