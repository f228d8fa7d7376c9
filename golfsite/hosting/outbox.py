"""Sending on one of Twisted's connections: at once if it has room, and never without limit."""

from typing import Any

MAX_BYTES_BEHIND = 512 * 1024


class Outbox:
    """While anything is waiting it is the transport's pull producer, to hear when all has gone."""

    def __init__(self, transport: Any) -> None:
        # The HTTP channel that the socket was upgraded from.
        transport.unregisterProducer()
        self._transport = transport
        # What has been queued since the reader last had everything.
        self._behind = 0

    def send(self, data: bytes) -> None:
        transport = self._transport
        if self._behind > MAX_BYTES_BEHIND:
            transport.abortConnection()
            return
        if not self._behind and transport.connected:
            # Twisted would wait to be told that there is room, at the cost of three system calls.
            # If this fails, so does its own try, which it then deals with.
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
            if not data:
                return
            transport.registerProducer(self, streaming=False)
        self._behind += len(data)
        transport.write(data)

    def resumeProducing(self) -> None:
        # This is also called on registering.
        if self._behind:
            self._behind = 0
            # A connection with a producer would never close.
            self._transport.unregisterProducer()

    def stopProducing(self) -> None:
        """The connection has gone."""
