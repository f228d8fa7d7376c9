"""One client misbehaves while others play on."""

import re
import struct
from pathlib import Path

import pytest

from tests.support.crowd import Crowd
from tests.support.raw_socket import raw_socket

TEXT, PING = 0x81, 0x89
ENOUGH = 200_000_000


def send_without_reading(connection, opcode):
    frames = (struct.pack("!BBI", opcode, 0x80 | 125, 0) + b"x" * 125) * 100
    for _ in range(ENOUGH // len(frames)):
        connection.sendall(frames)


def test_a_client_that_never_reads_is_cut_off_before_its_answers_pile_up(own_server):
    """This server has no rate limit, so nothing else would stop it."""
    server = own_server
    ann = server.player()
    with Crowd(server, size=2) as crowd:
        path = f"/ws/v1/rounds/{ann.start(crowd.code)}"
        for opcode in (TEXT, PING):
            with raw_socket(server, path, ann.token) as deaf, pytest.raises(ConnectionError):
                send_without_reading(deaf, opcode)
            crowd.plays_on()
    assert not crowd.seen["dropped"]


def test_a_huge_form_is_refused_without_being_parsed(own_server):
    def peak_megabytes():
        status = Path(f"/proc/{own_server.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1000

    own_server.http.get("/signin")
    before, form = peak_megabytes(), {"Content-Type": "application/x-www-form-urlencoded"}
    body = b"username=" + b"%41" * 1_000_000
    assert own_server.http.post("/signin", content=body, headers=form).status_code == 413
    assert peak_megabytes() - before < 30
