"""What a socket sends, on a real connection whose system buffers are soon full."""

import socket

import pytest
from twisted.internet import protocol, tcp
from twisted.internet.selectreactor import SelectReactor

from golfsite.hosting.outbox import MAX_BYTES_BEHIND, Outbox

MESSAGES = [b"%0999d\n" % number for number in range(MAX_BYTES_BEHIND // 2000)]


@pytest.fixture
def line():
    """The server's end, the reader's, and a function that runs both until the reader has enough."""
    ours, reader = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    reader.setblocking(False)
    reactor = SelectReactor()
    transport = tcp.Connection(ours, protocol.Protocol(), reactor)
    transport.connected, transport.logstr = True, "line"

    def read(size):
        heard = b""
        for _ in range(10_000):
            reactor.iterate()
            try:
                heard += (more := reader.recv(size - len(heard)))
            except BlockingIOError:
                continue
            if not more or len(heard) == size:
                return heard
        raise TimeoutError

    with ours, reader:
        yield transport, read


def test_a_reader_who_catches_up_gets_everything_in_order_however_often_they_fall_behind(line):
    transport, read = line
    outbox, whole = Outbox(transport), b"".join(MESSAGES)
    for _ in range(4):
        heard = b""
        for number, message in enumerate(MESSAGES):
            outbox.send(message)
            if number % 20 == 19:
                heard += read(5000)
        assert heard + read(len(whole) - len(heard)) == whole


def test_a_connection_that_closes_with_a_backlog_sends_it_first(line):
    transport, read = line
    outbox = Outbox(transport)
    for message in MESSAGES:
        outbox.send(message)
    transport.loseConnection()
    assert read(MAX_BYTES_BEHIND) == b"".join(MESSAGES)


def test_a_reader_too_far_behind_is_cut_off(line):
    transport, read = line
    outbox = Outbox(transport)
    for message in MESSAGES * 3:
        outbox.send(message)
    assert len(read(MAX_BYTES_BEHIND)) < MAX_BYTES_BEHIND // 10
