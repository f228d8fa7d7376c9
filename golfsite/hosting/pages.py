"""Django's handler, with one trip to a thread for each request.

Its own takes every middleware's hooks there and back, about twenty trips, though nothing of ours
is asynchronous. It also abandons a form whose browser hangs up, as a second tap makes it do.
"""

import asyncio
from typing import Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        response = await sync_to_async(self._respond)(scope, body)
        if response.streaming:
            await self._stream(response, receive, send)
        else:
            await self.send_response(response, send)

    def _respond(self, scope: Any, body: Any) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, response = self.create_request(scope, body)
        if request:
            response = self.get_response(request)
        assert response is not None
        if not response.streaming:
            response.close()  # which gives back the database's connection
        return response

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Until it ends, or the browser hangs up."""
        try:
            async with asyncio.TaskGroup() as tasks:
                sending = tasks.create_task(self.send_response(response, send))
                hangup = tasks.create_task(receive())
                hangup.add_done_callback(lambda _: sending.cancel())
                sending.add_done_callback(lambda _: hangup.cancel())
        finally:
            await sync_to_async(response.close)()
