"""One client misbehaves while others play on."""

import socket
import struct

import pytest

from tests.support.crowd import Crowd

TEXT, PING = 0x81, 0x89
ENOUGH = 200_000_000


def raw_socket(server, path, token):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(
        f"GET {path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        f"Authorization: Bearer {token}\r\n\r\n".encode()
    )
    assert b" 101 " in connection.recv(4096)
    return connection


def send_without_reading(connection, opcode):
    frames = (struct.pack("!BBI", opcode, 0x80 | 125, 0) + b"x" * 125) * 100
    for _ in range(ENOUGH // len(frames)):
        connection.sendall(frames)


def test_a_client_that_never_reads_is_cut_off_before_its_answers_pile_up(server):
    """This server has no rate limit, so nothing else would stop it."""
    ann = server.player()
    with Crowd(server, size=2) as crowd:
        path = f"/ws/v1/rounds/{ann.start(crowd.code)}"
        for opcode in (TEXT, PING):
            with raw_socket(server, path, ann.token) as deaf, pytest.raises(ConnectionError):
                send_without_reading(deaf, opcode)
            crowd.plays_on()
    assert not crowd.seen["dropped"]
