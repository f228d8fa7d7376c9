"""Behind a real PgBouncer in transaction mode, with its default settings."""

import shutil
import signal
import subprocess

import psycopg
import pytest

from tests.support.crowd import Crowd
from tests.support.database import query
from tests.support.server import Server
from tests.support.services import free_port, listening, wait_until

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")

pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")


@pytest.fixture
def pooled(postgres):
    """The address of a new database, owned by a role with no special rights."""
    port, folder = free_port(), postgres.folder
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute("CREATE ROLE pooled LOGIN")
        connection.execute("CREATE DATABASE pooled OWNER pooled")
    (folder / "users").write_text('"pooled" ""\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"pool_mode = transaction\nauth_type = trust\nauth_file = {folder}/users\n"
    )
    command = [PGBOUNCER, "--quiet", folder / "pgbouncer.ini"]
    with subprocess.Popen(command, user=postgres.user) as pooler:
        try:
            wait_until(lambda: listening(port), "PgBouncer")
            yield f"postgres://pooled@127.0.0.1:{port}/pooled"
        finally:
            pooler.kill()


def test_it_migrates_plays_backs_up_and_restarts(pooled, postgres, tmp_path):
    with Server(tmp_path, DATABASE_URL=pooled) as server, Crowd(server, size=4) as crowd:
        crowd.plays_on()
        assert "Saved" in server.manage("backup", "pooled.backup").stdout
        assert query(
            server,
            "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"
            " AND database = (SELECT oid FROM pg_database WHERE datname = 'pooled')",
        ) == [(0,)]
        with psycopg.connect(pooled) as other:
            other.execute("SELECT pg_advisory_xact_lock(45)")
            server.stop(signal.SIGKILL)
            server.start(wait=False)
            wait_until(lambda: "Waiting for another process" in server.log, "it to say why")
        crowd.plays_on()
    assert "Traceback" not in server.log, server.log
    with psycopg.connect(postgres.url("pooled"), user="pooled") as direct:
        assert direct.execute("SHOW lock_timeout").fetchone() == ("5s",)
