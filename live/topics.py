"""Best-effort news on a named topic, for this process and the others.

`announce` says only that something changed. `send` carries the change itself.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from common.background import Repeating
from common.codes import new_code

PROCESS = new_code()
_GROUP = "topics"
# Redis passes a message to subscribers on all its numbered databases, and news can hold a hand.
_DATABASE = settings.DATABASES["default"]
_PLACE = settings.PUBLIC_URL or f"{_DATABASE.get('HOST')}:{_DATABASE.get('PORT')}"
_INSTALLATION = f"{_PLACE} {_DATABASE['NAME']}"

Subscriber = Callable[[Any], None]

logger = logging.getLogger(__name__)

_loop: asyncio.AbstractEventLoop | None = None
_subscribers: dict[str, set[Subscriber]] = {}
_unsent_notices: set[tuple[str, str | None]] = set()
_unsent_news: dict[tuple[str, Hashable], Any] = {}


def start() -> None:
    """Call from the event loop. Until then, as in a command, there is nobody to tell."""
    global _loop
    _loop = asyncio.get_running_loop()
    if settings.REDIS_URL:
        _sender.start()
        _receiver.start()


def subscribe(topic: str, subscriber: Subscriber) -> None:
    """`subscriber` gets what was sent, or an announcement's cause. It must return at once."""
    _subscribers.setdefault(topic, set()).add(subscriber)


@contextmanager
def subscribed(topic: str, subscriber: Subscriber) -> Iterator[None]:
    subscribe(topic, subscriber)
    try:
        yield
    finally:
        _subscribers[topic].remove(subscriber)
        if not _subscribers[topic]:
            del _subscribers[topic]


def announce(*topics: str, cause: str | None = None) -> None:
    """Safe in any thread. Nothing is said until the caller's transaction commits."""
    if _loop and not _loop.is_closed():
        loop = _loop
        transaction.on_commit(lambda: loop.call_soon_threadsafe(_announce_now, topics, cause))


def send(topic: str, news: Any, key: Hashable = None) -> None:
    """From the event loop. Of a burst with one topic and `key`, other processes get the last."""
    if settings.REDIS_URL:
        _unsent_news[topic, key] = news
    send_here(topic, news)


def send_here(topic: str, news: Any) -> None:
    for subscriber in tuple(_subscribers.get(topic, ())):
        try:
            subscriber(news)
        except Exception:
            # The sender may be in the middle of a move, which must not fail for a watcher.
            logger.exception("A subscriber failed")


def _announce_now(topics: Collection[str], cause: str | None) -> None:
    for topic in topics:
        if settings.REDIS_URL:
            _unsent_notices.add((topic, cause))
        send_here(topic, cause)


async def _send_on() -> None:
    notices = list(_unsent_notices)
    news = [(topic, news) for (topic, _), news in _unsent_news.items()]
    _unsent_notices.clear()
    _unsent_news.clear()
    if notices or news:
        try:
            await _publish([*news, *notices])
        except Exception:
            # News would be out of date by the time that Redis is back.
            _unsent_notices.update(notices)
            raise


async def _publish(batch: list[tuple[str, Any]]) -> None:
    message = {"type": "news", "from": PROCESS, "installation": _INSTALLATION, "batch": batch}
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
        if message["from"] != PROCESS and message.get("installation") == _INSTALLATION:
            for topic, news in message["batch"]:
                send_here(topic, news)


_sender = Repeating(_send_on, seconds=0.1)
_receiver = Repeating(_receive, seconds=2)
