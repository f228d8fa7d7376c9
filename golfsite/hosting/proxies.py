"""What a proxy in front of the server changes about a request."""

import json
import logging
from typing import Any

from django.conf import settings

from golfsite.hosting.logs import OneLineAMinute

logger = logging.getLogger(__name__)
logger.addFilter(OneLineAMinute())

_NO_UPGRADE = (
    "This address is a websocket. A proxy must pass on the Upgrade and Connection headers."
)


def with_public_scheme(scope: dict[str, Any]) -> dict[str, Any]:
    """A proxy ends the TLS. Trusting that unless it says otherwise rules out redirect loops."""
    if not settings.PUBLIC_URL.startswith("https://"):
        return scope
    plain = (b"x-forwarded-proto", b"http") in scope["headers"]
    return scope | {"scheme": "http" if plain else "https"}


async def require_upgrade(scope: dict[str, Any], send: Any) -> None:
    """Answers a plain request for a socket's address."""
    if b"sec-websocket-key" in dict(scope["headers"]):
        logger.warning(
            "A websocket arrived without its Upgrade header, so nobody can play online. "
            "Make the proxy pass Upgrade and Connection, as deploy/nginx.conf does"
        )
    headers = [(b"Content-Type", b"application/json"), (b"Upgrade", b"websocket")]
    body = json.dumps({"code": "upgrade_required", "message": _NO_UPGRADE}).encode()
    await send({"type": "http.response.start", "status": 426, "headers": headers})
    await send({"type": "http.response.body", "body": body})
