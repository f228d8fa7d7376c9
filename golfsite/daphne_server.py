# mypy: disable-error-code="misc, arg-type, attr-defined, no-untyped-call"
"""Daphne, with the limits on memory that it does not have by itself."""

import json
import socket
from typing import Any

# Daphne chooses Twisted's reactor as it is imported, so it has to come first.
from daphne.server import Server

# isort: split
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor

from golfsite.errors import TOO_LARGE
from players.sockets import MAX_MESSAGE_BYTES

_MAX_UNREAD_MESSAGES = 64
_MAX_UNSENT_BYTES = 512 * 1024
# Up to this size a refused body is read to its end, since only then will a browser show why.
_MAX_DISCARDED_BYTES = 32 * 1024 * 1024


def run(application: Any, listener: socket.socket) -> None:
    def listen() -> None:
        server.ws_factory.protocol = _Socket
        reactor.adoptStreamPort(listener.fileno(), listener.family, _Factory(server))

    server = Server(application, endpoints=["adopted"], ready_callable=listen, verbosity=0)
    server.endpoints = []
    server.run()


class _Socket(WebSocketProtocol):
    _unsent = 0
    _paused = False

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

    def serverSend(self, content: str, binary: bool = False) -> None:
        # Twisted sets this flag from when its own buffer fills until it has emptied.
        self._unsent = self._unsent + len(content) if self.transport.producerPaused else 0
        if self._unsent > _MAX_UNSENT_BYTES:
            self.transport.abortConnection()
        else:
            super().serverSend(content, binary)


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
