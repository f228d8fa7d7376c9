"""Best-effort notice, in this process and the others, that something named by a topic changed."""

import asyncio
from collections.abc import Callable, Collection

from channels.layers import get_channel_layer
from django.db import transaction

from common.background import Repeating
from common.codes import new_code

_GROUP = "topics"
_PROCESS = new_code()

_loop: asyncio.AbstractEventLoop | None = None
_listeners: list[Callable[[Collection[str]], None]] = []
_unsent: set[str] = set()


def start() -> None:
    """Call from the event loop. Until then, as in a command, there is nobody to tell."""
    global _loop
    _loop = asyncio.get_running_loop()
    _sender.start()
    _receiver.start()


def listen(listener: Callable[[Collection[str]], None]) -> None:
    _listeners.append(listener)


def announce(*topics: str) -> None:
    """Safe in any thread. Nothing is said until the caller's transaction commits."""
    if _loop and not _loop.is_closed():
        loop = _loop
        transaction.on_commit(lambda: loop.call_soon_threadsafe(_heard_here, topics))


def _heard_here(topics: Collection[str]) -> None:
    _unsent.update(topics)
    _tell(topics)


def _tell(topics: Collection[str]) -> None:
    for listener in _listeners:
        listener(topics)


async def _send() -> None:
    if changed := list(_unsent):
        _unsent.clear()
        try:
            await _publish(changed)
        except Exception:
            _unsent.update(changed)
            raise


async def _publish(topics: list[str]) -> None:
    message = {"type": "changed", "from": _PROCESS, "topics": topics}
    await asyncio.wait_for(get_channel_layer().group_send(_GROUP, message), timeout=5)


async def _receive() -> None:
    # If Redis is down, fail before making a channel: the layer would keep each one for ever.
    await _publish([])
    # One subscriber a process: a group membership for each watcher is five times slower.
    layer = get_channel_layer()
    channel = await layer.new_channel()
    await layer.group_add(_GROUP, channel)
    while True:
        message = await layer.receive(channel)
        if message["from"] != _PROCESS:
            _tell(message["topics"])


_sender = Repeating(_send, seconds=0.1)
_receiver = Repeating(_receive, seconds=2)
