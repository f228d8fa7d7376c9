"""The server process ends, politely or not, in the middle of play."""

import random
import signal
import socket
import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.crowd import Crowd
from tests.support.server import Server
from tests.support.services import listening, wait_until


@pytest.fixture(scope="module")
def server(stack, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("stopped"), **stack()) as running:
        yield running
    assert "Traceback" not in running.log, running.log


def test_no_answered_action_is_lost_or_doubled_by_kill_9(server, request):
    kills = request.config.getoption("--kills")
    server.preloaded = True
    pause = random.Random(9)
    with Crowd(server, size=16, watched=4) as crowd:
        for _ in range(kills):
            crowd.plays_on(2)
            time.sleep(pause.uniform(0, 0.05))
            server.stop(signal.SIGKILL)
            server.start()
        crowd.plays_on()
    assert crowd.seen["dropped"] >= kills * 16
    print(f"{kills} kills: {dict(crowd.seen)}")


def test_sigterm_closes_sockets_finishes_requests_and_loses_nothing(server):
    server.stop()
    server.preloaded = False
    server.arguments = ["--settings=golfsite.settings"]  # for its slow password hash
    server.start()
    ann = server.player()
    account = b'{"name": "Late", "username": "late", "password": "fairway-and-rough"}'
    with Crowd(server) as crowd, ann.table(ann.start(crowd.code)) as idle:
        crowd.plays_on()
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as caller:
            # Hashing the password keeps this request running while the signal arrives.
            caller.sendall(
                b"POST /api/v1/players HTTP/1.1\r\nHost: localhost\r\n"
                b"Content-Length: %d\r\n\r\n%b" % (len(account), account)
            )
            crowd.plays_on(2)
            server.process.terminate()
            assert b" 201 " in caller.recv(4096)
        with pytest.raises(ConnectionClosed) as closed:
            idle.receive()
        assert closed.value.rcvd.code == 4503
        wait_until(lambda: not listening(server.port), "the port to close")
        assert server.process.wait(30) == 0
        server.start()
        crowd.plays_on()
