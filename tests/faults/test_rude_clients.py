"""One client misbehaves while others play on."""

import struct

import pytest

from tests.support.crowd import Crowd
from tests.support.raw_socket import raw_socket

TEXT, PING = 0x81, 0x89
ENOUGH = 200_000_000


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
