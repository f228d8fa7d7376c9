# mypy: disable-error-code="misc, arg-type, attr-defined, no-untyped-call"
"""Daphne, with the limits on memory and the orderly stop that it does not have by itself."""

import asyncio
import json
import socket
from typing import Any

# Daphne chooses Twisted's reactor as it is imported, so it has to come first.
from daphne.server import Server

# isort: split
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import defer, reactor

from common.ui.problems import TOO_LARGE
from live.sockets import MAX_MESSAGE_BYTES, TRY_LATER

_STOP_SECONDS = 5
_MAX_UNREAD_MESSAGES = 64
_MAX_UNSENT_BYTES = 512 * 1024
# Up to this size a refused body is read to its end, since only then will a browser show why.
_MAX_DISCARDED_BYTES = 32 * 1024 * 1024
# The first two bytes of a frame, from RFC 6455.
_WHOLE_TEXT = 0x81
_MASKED = 0x80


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
    _paused = False

    def onOpen(self) -> None:
        # A read is parsed to its end before anyone else gets a turn, so keep reads short.
        self.transport.bufferSize = MAX_MESSAGE_BYTES

    def dataReceived(self, data: bytes) -> None:
        # Autobahn's parser lets go of the interpreter several times for each message, and waits
        # for it each time while a page is being made. A lone move does not need that parser.
        if self._between_messages() and (text := _lone_short_text(data)):
            self.onMessage(text, False)
        else:
            self._dataReceived(data)

    def _between_messages(self) -> bool:
        return self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if len(payload) > MAX_MESSAGE_BYTES:
            # Just enough for the consumer to see that it is too big.
            payload, isBinary = payload[: MAX_MESSAGE_BYTES + 1], True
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
        transport = self.transport
        unsent = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unsent > _MAX_UNSENT_BYTES:
            transport.abortConnection()
            return
        if transport.connected and not unsent:
            # Twisted would ask epoll first, at the cost of two more system calls and a turn.
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        transport.write(data)


def _lone_short_text(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one whole masked frame of under 126 ASCII characters."""
    length = len(data) - 6
    if not (0 < length < 126 and data[0] == _WHOLE_TEXT and data[1] == _MASKED | length):
        return None
    mask = (data[2:6] * 32)[:length]
    text = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)
    return text if text.isascii() else None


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
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = _Request
        return protocol
