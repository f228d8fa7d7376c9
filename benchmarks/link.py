"""A slow line to a server on loopback.

Unlike a browser's own throttling, it also slows handshakes, sockets and the service worker.
"""

import asyncio
import socket
import threading
from contextlib import contextmanager, suppress


class Lane:
    """One direction, shared by every connection."""

    def __init__(self, bits_per_second, delay):
        self.rate, self.delay, self.free_at = bits_per_second / 8, delay, 0

    def arrival(self, size, sent):
        self.free_at = max(self.free_at, sent) + size / self.rate
        return self.free_at + self.delay

    async def carry(self, reader, writer):
        loop = asyncio.get_running_loop()
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(ConnectionError):
            while packet := await reader.read(1460):
                loop.call_at(self.arrival(len(packet) + 40, loop.time()), writer.write, packet)
        loop.call_at(self.arrival(40, loop.time()), writer.close)


@contextmanager
def slow_link(port, down=1_600_000, up=750_000, round_trip=0.15):
    """Yields the address at which the server on `port` is that far away."""
    out, back = Lane(up, round_trip / 2), Lane(down, round_trip / 2)
    listener = socket.create_server(("127.0.0.1", 0))
    done = threading.Event()

    async def connect(near_reader, near_writer):
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(round_trip)  # TCP's handshake
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(
                out.carry(near_reader, far_writer), back.carry(far_reader, near_writer)
            )

    async def serve():
        server = await asyncio.start_server(connect, sock=listener)
        await asyncio.to_thread(done.wait)
        server.close()

    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        done.set()
        thread.join()
