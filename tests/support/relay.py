"""A relay in front of a server, which can stop passing on sockets without closing them."""

import socket
import threading
from contextlib import suppress


class Relay:
    """While `stalled`, a websocket that carries anything goes dead for good. Pages get through."""

    def __init__(self, server):
        self.stalled = False
        self.handshakes = 0
        self._port = server.port
        self._sockets = [socket.create_server(("127.0.0.1", 0))]
        self.url = f"http://127.0.0.1:{self._sockets[0].getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for each in self._sockets:
            with each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._sockets[0].accept()[0]
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                upgraded = threading.Event()
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass, args=(*ends, upgraded), daemon=True).start()

    def _pass(self, source, sink, upgraded):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                handshake = data.startswith(b"GET /ws/")
                if handshake:
                    upgraded.set()
                dead = self.stalled and upgraded.is_set()
                self.handshakes += handshake
                if dead:
                    return
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
