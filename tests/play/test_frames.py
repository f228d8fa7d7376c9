"""Messages as bytes on the wire: split, broken, or far too long."""

import json
import socket
import time
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.raw_socket import raw_socket
from tests.support.server import close_code

TEXT, FIRST_PART, LAST_PART = 0x81, 0x01, 0x80
MASK = b"\x9a\x00\x7f\xe3"


def frame(payload, kind=TEXT):
    length = len(payload)
    size = bytes([0x80 | length]) if length < 126 else b"\xfe" + length.to_bytes(2)
    return bytes([kind]) + size + MASK + bytes(b ^ MASK[i % 4] for i, b in enumerate(payload))


def draw(seq, width=0, note=""):
    message = {"seq": seq, "action": "draw", "note": note}
    return json.dumps(message, ensure_ascii=False).encode().rjust(width)


@pytest.fixture
def exchange(server):
    """Sends each piece in a read of its own, and returns the answers."""
    ann = server.player()
    path = f"/ws/v1/rounds/{ann.start(ann.course())}"
    with raw_socket(server, path, ann.token) as connection, connection.makefile("rb") as incoming:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def receive():
            if not (header := incoming.read(2)):
                raise ConnectionResetError
            length = header[1] if header[1] < 126 else int.from_bytes(incoming.read(2))
            return json.loads(incoming.read(length))

        def send(pieces, answers):
            for piece in pieces:
                connection.sendall(piece)
                time.sleep(0.03)
            return [receive() for _ in range(answers)]

        receive()
        yield send


def test_a_move_is_the_same_however_its_bytes_arrive(exchange):
    pieces = [
        frame(draw(1)),
        frame(draw(2, width=125)),
        frame(draw(3, width=126)),
        frame(draw(4, note="é")),
        frame(draw(5)) + frame(draw(6)),
        frame(draw(7))[:1],
        frame(draw(7))[1:9],
        frame(draw(7))[9:],
        frame(draw(8)[:5], FIRST_PART),
        frame(draw(8)[5:], LAST_PART),
        frame(draw(9)),
    ]
    states = exchange(pieces, answers=9)
    assert [(s["seq"], s["stock"]) for s in states] == [(n, 16 - n) for n in range(1, 10)]


@pytest.mark.parametrize(
    "pieces",
    [[frame(b'"\xff"')], [frame(b"{", FIRST_PART), frame(draw(1))]],
    ids=["not UTF-8", "a message inside a message"],
)
def test_a_broken_frame_drops_the_connection(exchange, pieces):
    with pytest.raises(ConnectionError):
        exchange(pieces, answers=1)


@pytest.mark.parametrize(
    "sent",
    ["x" * 4097, "é" * 2**20, bytes(2**21), ["x" * 1000] * 1100],
    ids=["just over", "text", "binary", "in parts"],
)
def test_a_message_past_the_limit_gets_4413_whatever_its_size(server, sent):
    ann = server.player()
    with ann.table(ann.start(ann.course())) as table:
        assert table.send(draw(1, width=4096).decode())["seq"] == 1
        with suppress(ConnectionClosed):
            table.socket.send(sent)
        assert close_code(table.socket) == 4413


def test_an_endless_message_is_refused_at_its_start(server):
    ann = server.player()
    with raw_socket(server, f"/ws/v1/rounds/{ann.start(ann.course())}", ann.token) as connection:
        connection.sendall(bytes([TEXT, 0xFF]) + (2**62).to_bytes(8) + MASK)
        heard = b""
        while not heard.endswith(b"\x88\x02" + (4413).to_bytes(2)):
            heard += (more := connection.recv(4096))
            assert more, heard
