"""`serve --workers`."""

import os
import re
import signal

import pytest

from tests.support.crowd import Crowd
from tests.support.server import Server, migrated_postgres
from tests.support.services import listening, wait_until


def workers(server, count):
    def started():
        ids = re.findall(r"Worker (\d+) has started", server.log)
        return len(ids) == count and [int(worker) for worker in ids]

    return wait_until(started, f"{count} workers", seconds=90)


def test_workers_share_a_port_are_replaced_and_end_with_their_supervisor(postgres, redis, tmp_path):
    variables = {"DATABASE_URL": migrated_postgres(postgres), "REDIS_URL": redis.url}
    with Server(tmp_path, "--workers=2", **variables) as server:
        with Crowd(server) as crowd:
            first, second = workers(server, 2)
            crowd.plays_on()
            os.kill(first, signal.SIGKILL)
            crowd.plays_on()
            workers(server, 3)
            os.kill(second, signal.SIGTERM)
            workers(server, 4)
            crowd.plays_on()
        assert crowd.seen["dropped"] >= len(crowd.players)

        server.stop()
        assert server.process.returncode == 0
        assert not listening(server.port)

        server.start().stop(signal.SIGKILL)
        wait_until(lambda: not listening(server.port), "the orphans to stop", seconds=90)
    assert "Traceback" not in server.log, server.log


@pytest.mark.parametrize(
    ("count", "variables", "reason"),
    [
        (2, {}, "needs Redis"),
        (2, {"REDIS_URL": "unix:///unused"}, "needs PostgreSQL"),
        (0, {}, "1 or more"),
    ],
)
def test_workers_that_could_not_work_together_are_refused(tmp_path, count, variables, reason):
    done = Server(tmp_path, **variables).manage("serve", f"--workers={count}", check=False)
    assert done.returncode == 1
    assert reason in done.stderr
