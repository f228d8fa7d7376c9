"""A real `manage.py serve`, and a script that plays on it."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import uuid
from functools import cache
from pathlib import Path

import django
import httpx
from django.conf import settings
from filelock import FileLock
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from golfengine import Rules
from golfengine.game.cards import rank
from tests.support.launcher import Forked
from tests.support.services import free_port, wait_until

ROOT = Path(__file__).resolve().parents[2]
PASSWORD = "fairway-and-rough"
SQLITE_FILE = "golfsite.sqlite3"


def clean_environment():
    """Without any setting that could point a test at someone's real data."""
    # The last would make each of the many processes started here compile the project afresh.
    ours = ("GOLF_", "DATABASE_URL", "REDIS_URL", "DJANGO_", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


class Server:
    """Keyword arguments are environment variables. Use `with`, or `start` and `stop`.

    To save time it is forked, hashes passwords weakly, and serves a copy of a migrated database
    if its folder has none. `PlainServer` takes none of those short cuts.
    """

    command = (sys.executable, str(ROOT / "manage.py"))
    # For one that is restarted very often: fork it with the project loaded too.
    preloaded = False

    def __init__(self, folder, *arguments, **variables):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.arguments = arguments
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        defaults = {"GOLF_DATA_DIR": str(self.folder), "GOLF_RATE_LIMITS": "off"}
        defaults |= {"GOLF_ANALYSE_AHEAD": "off", "GOLF_BACKUP_DIR": "off"}
        self.environment = clean_environment() | defaults | variables
        self.log_path = self.folder / f"server-{self.port}.log"
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self.http.close()

    def start(self, wait=True):
        self.prepare_database()
        with self.log_path.open("a") as log:
            self.process = self.launch(["serve", "--port", self.port, *self.arguments], log, log)
        if wait:
            try:
                self.wait_until_healthy()
            except BaseException:
                self.process.kill()
                raise
        return self

    def prepare_database(self):
        if not (self.environment.get("DATABASE_URL") or (self.folder / SQLITE_FILE).exists()):
            shutil.copy(migrated_sqlite(), self.folder / SQLITE_FILE)

    def launch(self, arguments, stdout, stderr):
        if self.command != Server.command:
            return PlainServer.launch(self, arguments, stdout, stderr)
        # This process has compiled the same translations.
        if settings.configured and not (compiled := self.folder / "locale").exists():
            shutil.copytree(settings.COMPILED_LANGUAGES, compiled)
        # A later --settings, if the test gives one, wins.
        name, *rest = map(str, arguments)
        command = [self.command[1], name, "--settings=tests.support.quick_settings", *rest]
        streams = {"stdout": stdout, "stderr": stderr}
        return Forked(command, self.environment, self.folder, preloaded=self.preloaded, **streams)

    def wait_until_healthy(self):
        def healthy():
            assert self.process.poll() is None, self.log
            try:
                return self.http.get("/healthz").status_code == 200
            except httpx.TransportError:
                return False

        wait_until(healthy, "the server", seconds=240)

    def stop(self, signal_number=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal_number)
            self.process.wait(30)

    @property
    def log(self):
        return self.log_path.read_text()

    def manage(self, *arguments, check=True):
        with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
            code = self.launch(arguments, stdout, stderr).wait()
            stdout.seek(0)
            stderr.seek(0)
            done = subprocess.CompletedProcess(arguments, code, stdout.read(), stderr.read())
        assert not check or done.returncode == 0, done.stderr
        return done

    def player(self, name="Ann", account=False):
        body = {"name": name}
        if account:
            body |= {"username": f"player-{uuid.uuid4().hex[:8]}", "password": PASSWORD}
        made = self.http.post("/api/v1/players", json=body).raise_for_status().json()
        return Script(self, made["id"], made["token"], body.get("username"))

    def socket(self, path, **headers):
        # With a full queue of unread boards, closing would wait for a time-out.
        options = {"proxy": None, "open_timeout": 30, "max_queue": None}
        return connect(self.ws_url + path, additional_headers=headers, **options)


class PlainServer(Server):
    """Started exactly as a user would start it."""

    def prepare_database(self):
        pass

    def launch(self, arguments, stdout, stderr):
        command = [*self.command, *map(str, arguments)]
        return subprocess.Popen(
            command, env=self.environment, cwd=self.folder, stdout=stdout, stderr=stderr
        )


def _kept(name, make):
    """The file that `make(folder)` gives, kept from run to run until a migration changes."""
    sources = b"".join(path.read_bytes() for path in sorted(ROOT.glob("*/migrations/0*.py")))
    key = hashlib.sha256(sources + django.__version__.encode()).hexdigest()[:16]
    kept = ROOT / ".pytest_cache" / f"migrated-{key}.{name}"
    with FileLock(f"{kept}.lock"), tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        if not kept.exists():
            make(Path(folder)).replace(kept)
    return kept


@cache
def migrated_sqlite():
    """An empty database."""

    def migrate(folder):
        Server(folder).manage("migrate", "--skip-checks")
        return folder / SQLITE_FILE

    return _kept("sqlite3", migrate)


@cache
def _migrated_template(postgres):
    def migrate(folder):
        url = postgres.new_database()
        Server(folder, DATABASE_URL=url).manage("migrate", "--skip-checks")
        postgres.client("pg_dump", url, "--format=custom", "--file", folder / "dump")
        return folder / "dump"

    dump, url = _kept(f"postgres{postgres.version}", migrate), postgres.new_database()
    postgres.client("pg_restore", url, "--single-transaction", dump)
    return url.rpartition("/")[2]


def migrated_postgres(postgres):
    """The address of a new database that has its tables already."""
    return postgres.new_database(template=_migrated_template(postgres))


def cookie(client, kind):
    """Its newest "login" or "csrf" cookie, whose name differs between installations."""
    return [c for c in client.cookies.jar if kind in c.name][-1]


def login_header(client):
    return "{0.name}={0.value}".format(cookie(client, "login"))


class Visitor(httpx.Client):
    """Fetches pages and submits forms, keeping its cookies."""

    def __init__(self, server, first_page="/signin"):
        # No connection is kept, so there is nothing to close.
        limits = httpx.Limits(max_keepalive_connections=0)
        super().__init__(
            base_url=server.url, timeout=30, trust_env=False, verify=False, limits=limits
        )
        if first_page:
            self.get(first_page)

    def submit(self, path, **fields):
        return self.post(path, data=fields, headers={"X-CSRFToken": cookie(self, "csrf").value})


class Script:
    """A player who uses the API."""

    def __init__(self, server, id, token, username=None):
        self.server, self.id, self.token, self.username = server, id, token, username
        self.headers = {"Authorization": f"Bearer {token}"}

    def request(self, method, path, body=None):
        return self.server.http.request(method, f"/api/v1{path}", json=body, headers=self.headers)

    def get(self, path):
        return self.request("GET", path).raise_for_status().json()

    def post(self, path, **body):
        return self.request("POST", path, body).raise_for_status().json()

    def browser(self):
        """A login cookie for this player, who must have an account."""
        visitor = Visitor(self.server)
        signed_in = visitor.submit("/signin", username=self.username, password=PASSWORD)
        assert signed_in.status_code == 302
        return visitor

    def course(self, deals="1-9", name="Old Course", **terms):
        return self.post("/courses", name=name, deals=deals, **terms)["code"]

    def start(self, code, kind="courses"):
        return self.post(f"/{kind}/{code}/rounds")["id"]

    def socket(self, path):
        return self.server.socket(path, **self.headers)

    def table(self, round_id):
        return Table(self.socket(f"/ws/v1/rounds/{round_id}"))


ACTIONS = {"d": "draw", "u": "undo", "r": "redo", "f": "finish"}


def message(seq, letter, **extra):
    action = {"action": ACTIONS[letter]} if letter in ACTIONS else {"action": "play"}
    return {"seq": seq, **action, **({"column": int(letter)} if letter.isdigit() else {}), **extra}


def receive(socket):
    return json.loads(socket.recv(timeout=30))


def close_code(socket):
    """Reads on until the server closes the socket."""
    try:
        while True:
            socket.recv(timeout=30)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def leftmost(state, rules="strict"):
    """The leftmost card that fits, else the stock, else the end of the hole."""
    if state["over"]:
        return "f"
    for number, column in enumerate(state["columns"], start=1):
        if column and Rules(rules).fits(rank(column[-1]), rank(state["waste"])):
            return str(number)
    return "d"


class Table:
    """An open hand socket. `state` is the latest one, and `heard` all that the server said."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    def __enter__(self):
        self.socket = self.socket.__enter__()
        self.receive()
        return self

    def __exit__(self, *_):
        self.socket.close()

    def receive(self):
        answer = receive(self.socket)
        self.heard.append(answer)
        self.state = answer.get("state", answer)
        return answer

    def send(self, sent):
        self.socket.send(sent if isinstance(sent, str | bytes) else json.dumps(sent))
        return self.receive()

    def play(self, line):
        """Returns the last answer."""
        for letter in line:
            answer = self.send(message(self.state["seq"] + 1, letter))
        return answer

    def play_holes(self, count=9, rules="strict"):
        target = len(self.state["scores"]) + count
        while len(self.state["scores"]) < target:
            answer = self.play(leftmost(self.state, rules))
            assert answer["type"] == "state", answer
        return self.state
