"""One browser's forms run one at a time.

So a second tap waits here, with no thread or database connection, and then finds the first's key.
"""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import parse_cookie


class FormQueue:
    def __init__(self, pages: Any) -> None:
        self._pages = pages
        self._browsers: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["method"] != "POST":
            return await self._pages(scope, receive, send)  # type: ignore[no-any-return]
        cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin1"))
        lock = asyncio.Lock()
        if browser := cookies.get(settings.CSRF_COOKIE_NAME):
            lock = self._browsers.setdefault(browser, lock)
        async with lock:
            await self._pages(scope, receive, send)
