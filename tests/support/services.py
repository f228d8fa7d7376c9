"""Throwaway PostgreSQL and Redis servers on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import redis


def free_port():
    """It is left in TIME_WAIT, so for a minute it goes only to someone who asks for it by name."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        with socket.create_connection(address):
            listener.accept()[0].close()
    return address[1]


def wait_until(condition, what, seconds=30):
    """Returns the condition's first true value."""
    began = time.monotonic()
    while not (value := condition()):
        if (waited := time.monotonic() - began) > seconds:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(min(0.02 + waited / 10, 0.25))
    return value


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def find_chromium(whole=False):
    """Unless `whole`, the headless shell will do: the same engine, with no browser around it."""
    names = [os.environ.get("CHROMIUM", ""), "" if whole else "chromium-headless-shell"]
    names += ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Postgres:
    @staticmethod
    def programs():
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = debian[-1] if debian else shutil.which("initdb")
        return Path(initdb).parent if initdb else None

    def __init__(self, durable=False):
        """Unless `durable`, a commit outlasts a crash of PostgreSQL but not of the machine."""
        # Autovacuum cannot see into a test's transaction, and would plan for empty tables.
        quick = "-c fsync=off -c full_page_writes=off -c jit=off -c autovacuum=off"
        self.settings = "" if durable else quick
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="golf-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb", "--username=golf", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N"
        )
        self.version = (self.folder / "data/PG_VERSION").read_text().strip()
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c max_connections=200"
        options += f" {self.settings}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self.folder / "log")

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def remove(self):
        if listening(self.port):
            self.stop()
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgres://golf@127.0.0.1:{self.port}/{database}"

    def new_database(self, template="template1"):
        name = f"golf_{uuid.uuid4().hex[:8]}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def client(self, program, url, *arguments):
        subprocess.run([self.programs() / program, "--dbname", url, *arguments], check=True)

    def _run(self, program, *arguments):
        command = [self.programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)


class Redis:
    @staticmethod
    def program():
        return shutil.which("redis-server")

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = [self.program(), "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: listening(self.port), "Redis")

    def subscribers(self, channel):
        with redis.Redis.from_url(self.url) as client:
            return client.pubsub_numsub(channel)[0][1]

    def stop(self):
        self.process.terminate()
        self.process.wait()
