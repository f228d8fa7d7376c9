# mypy: disable-error-code="misc, arg-type, attr-defined, no-untyped-call"
"""Daphne, with the limits on memory and the orderly stop that it does not have by itself."""

import asyncio
import json
import logging
import socket
import sys
from functools import partial
from typing import Any

from twisted.internet import asyncioreactor

# Importing Daphne or Twisted's reactor would choose a slower event loop. Windows has no other.
if sys.platform != "win32":
    import uvloop

    asyncioreactor.install(uvloop.new_event_loop())

from daphne.server import Server

# isort: split
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import defer, reactor

from common.ui.problems import TOO_LARGE
from golfsite.hosting.logs import OneLineAMinute
from golfsite.hosting.outbox import Outbox
from live.close_codes import TRY_LATER
from live.sockets import MAX_MESSAGE_BYTES

logger = logging.getLogger(__name__)
logger.addFilter(OneLineAMinute())

_STOP_SECONDS = 5
_MAX_UNREAD_MESSAGES = 64
# Up to this size a refused body is read to its end, since only then will a browser show why.
_MAX_DISCARDED_BYTES = 32 * 1024 * 1024


def run(application: Any, listener: socket.socket) -> None:
    def listen() -> None:
        server.ws_factory.protocol = _Socket
        server.port = reactor.adoptStreamPort(listener.fileno(), listener.family, _Factory(server))
        listener.close()  # Twisted has its own copy

    server = _Server(
        application,
        endpoints=["adopted"],
        ready_callable=listen,
        verbosity=0,
        # After a restart everyone connects at once, and the last must wait their turn.
        websocket_handshake_timeout=20,
        # _Socket has a lower limit. These would drop the connection without saying why.
        websocket_max_message_size=0,
        websocket_max_frame_size=0,
        # Daphne would close every socket after a day, a big screen's included.
        websocket_timeout=-1,
    )
    server.endpoints = []
    server.run()


class _Server(Server):
    def kill_all_applications(self) -> Any:
        """Daphne's shutdown hook. Its own would cut requests off half way."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        self.port.stopListening()
        for protocol in self.connections:
            if isinstance(protocol, _Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(TRY_LATER)
        running = [details.get("application_instance") for details in self.connections.values()]
        if any(running):
            _, late = await asyncio.wait(filter(None, running), timeout=_STOP_SECONDS)
            for application in late:
                application.cancel()
        await asyncio.sleep(0.05)  # for the last responses to leave


class _Socket(WebSocketProtocol):
    _paused = _too_big = False
    data: bytes
    message_data: list[bytes]

    def connectionMade(self) -> None:
        self._outbox = Outbox(self.transport)
        super().connectionMade()

    def onOpen(self) -> None:
        # A read is parsed to its end before anyone else gets a turn, so keep reads short.
        self.transport.bufferSize = MAX_MESSAGE_BYTES

    def dataReceived(self, data: bytes) -> None:
        # Autobahn's own would first colour a debug message, shown or not.
        self.data += data
        self.consumeData()

    def onMessageEnd(self) -> None:
        # Autobahn would also make a Deferred for listeners, and there are none.
        if not self.failedByMe:
            self.onMessage(b"".join(self.message_data), self.message_is_binary)
        self.message_data = []

    def onMessageFrameBegin(self, length: int) -> None:
        super().onMessageFrameBegin(length)
        if self.message_data_total_length > MAX_MESSAGE_BYTES and not self._too_big:
            # The consumer is given just enough to see that, and closes the socket with the reason.
            self.onMessage(bytes(MAX_MESSAGE_BYTES + 1), True)
            self._too_big = True

    def onMessageFrameData(self, payload: bytes) -> None:
        if payload and not self._too_big:
            super().onMessageFrameData(payload)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._too_big:
            return
        super().onMessage(payload, isBinary)
        if not self._paused and self.application_queue.qsize() > _MAX_UNREAD_MESSAGES:
            self._paused = True
            self.transport.pauseProducing()
            self._resume_when_read()

    def _resume_when_read(self) -> None:
        if self.state == self.STATE_OPEN and self.application_queue.qsize():
            reactor.callLater(0.02, self._resume_when_read)
        else:
            self._paused = False
            self.transport.resumeProducing()

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        self._outbox.send(data)


class _Request(WebRequest):
    _received = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > _MAX_DISCARDED_BYTES:
            self._hang_up()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= settings.MAX_REQUEST_BYTES:
            super().handleContentChunk(data)
        elif self._received > _MAX_DISCARDED_BYTES:
            self._hang_up()

    def process(self) -> Any:
        if self._received:
            # A chunked body has no length of its own for LimitRequestSize to judge.
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self._received])
        return super().process()

    def _hang_up(self) -> None:
        body = json.dumps({"code": "too_large", "message": TOO_LARGE}).encode()
        self.channel.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
        )
        self.channel.loseConnection()


class _Factory(HTTPFactory):
    def log(self, request: Any) -> None:
        """Twisted would word a line for a log that Daphne throws away."""

    def buildProtocol(self, addr: Any) -> Any:
        if settings.MAX_CONNECTIONS and len(reactor.getReaders()) > settings.MAX_CONNECTIONS:
            logger.warning("Refusing connections: this system allows %s", settings.MAX_CONNECTIONS)
            return None
        protocol = super().buildProtocol(addr)
        # Django parses forms, within its limits. Twisted would do so first, with none.
        protocol.requestFactory = partial(_Request, parsePOSTFormSubmission=False)
        return protocol
