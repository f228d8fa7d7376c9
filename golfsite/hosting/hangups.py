"""Django abandons a request whose browser hangs up, as a second tap on a button makes it do."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Receive = Callable[[], Awaitable[dict[str, Any]]]


def ignoring_hangup(receive: Receive) -> Receive:
    """A form that has arrived whole is seen through, so that its answer is kept for the repeat."""
    whole = False

    async def receive_body() -> dict[str, Any]:
        nonlocal whole
        if whole:
            await asyncio.Event().wait()
        message = await receive()
        whole = message["type"] == "http.request" and not message.get("more_body")
        return message

    return receive_body
