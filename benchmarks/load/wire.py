"""A bare websocket client. A full one would cost as much CPU as the server being measured."""

import asyncio
import struct
from collections.abc import Callable

_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10


class Wire(asyncio.Protocol):
    """Hands each message to `on_message` if that is set, else to `receive`."""

    transport: asyncio.Transport

    def __init__(self, on_message: Callable[[bytes], None] | None) -> None:
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._on_message = on_message or self._inbox.put_nowait
        self._buffer = b""
        self._upgraded = False

    @classmethod
    async def open(
        cls,
        port: int,
        path: str,
        token: str = "",
        on_message: Callable[[bytes], None] | None = None,
    ) -> "Wire":
        loop = asyncio.get_running_loop()
        transport, wire = await loop.create_connection(lambda: cls(on_message), "127.0.0.1", port)
        wire.transport = transport
        lines = [
            f"GET {path} HTTP/1.1",
            f"Host: 127.0.0.1:{port}",
            "Upgrade: websocket",
            "Connection: Upgrade",
            "Sec-WebSocket-Version: 13",
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
            *([f"Authorization: Bearer {token}"] if token else []),
        ]
        transport.write("\r\n".join([*lines, "", ""]).encode())
        if b" 101 " not in (response := await wire.receive()):
            raise ConnectionError(response)
        return wire

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        """For payloads under 126 bytes. A mask of zeros leaves them as they are."""
        self.transport.write(struct.pack("!BBI", 0x80 | opcode, 0x80 | len(payload), 0) + payload)

    async def receive(self) -> bytes:
        if (message := await self._inbox.get()) is None:
            raise ConnectionError("The server closed a socket.")
        return message

    def close(self) -> None:
        self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inbox.put_nowait(None)

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        if not self._upgraded and b"\r\n\r\n" in data:
            response, data = data.split(b"\r\n\r\n", 1)
            self._upgraded = True
            self._inbox.put_nowait(response)
        while self._upgraded and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            opcode, payload, data = data[0] & 15, data[start:end], data[end:]
            if opcode == _TEXT:
                self._on_message(payload)
            elif opcode == _PING:
                self.send(payload, _PONG)
            elif opcode == _CLOSE:
                self.close()
        self._buffer = data
