"""Starting up: what `serve` says, and what it makes of the host's variables."""

import re
import socket
from contextlib import ExitStack, suppress
from functools import partial
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from golfsite import __version__
from golfsite.hosting import environment
from golfsite.management.commands import serve
from tests.support.database import query
from tests.support.server import ROOT, PlainServer, Server
from tests.support.services import wait_until


def refusal(server, *arguments):
    done = server.manage(*arguments, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_servers_starting_together_on_a_new_folder_agree_and_say_where_they_are(tmp_path):
    servers = [PlainServer(tmp_path) for _ in range(2)]
    with ExitStack() as stack:
        for server in servers:
            stack.push(server.start(wait=False))
        key = None
        for server in servers:
            server.wait_until_healthy()
            assert f"Par 45 is at {server.url}/" in server.log
            assert "make run HOST=0.0.0.0" in server.log
            stylesheet = re.search(r"/static/\S+\.css", server.http.get("/signin").text)[0]
            headers = server.http.get(stylesheet).headers
            assert "immutable" in headers["Cache-Control"]
            assert headers["Content-Encoding"] == "gzip"
            assert server.http.get("/", headers={"Host": "other.test"}).status_code == 400
            key = key or (tmp_path / "secret-key").read_text()
    counts = query(servers[0], "SELECT count(*) FROM django_migrations GROUP BY app, name")
    assert set(counts) == {(1,)}
    assert environment.secret_key(tmp_path) == key.strip()
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("public_url", "shared"), [("", "http://192.0.2.7:8000"), ("https://golf.test", "")]
)
def test_on_every_interface_the_network_address_is_shared_unless_there_is_a_public_one(
    settings, monkeypatch, public_url, shared
):
    monkeypatch.setattr(environment, "network_address", lambda: "192.0.2.7")
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda name: (name, [], []))
    settings.ALLOWED_HOSTS, settings.NETWORK_URL, settings.PUBLIC_URL = [], "", public_url
    assert serve._allow_addresses("0.0.0.0", 8000) == "http://127.0.0.1:8000"
    assert shared == settings.NETWORK_URL
    assert ("192.0.2.7" in settings.ALLOWED_HOSTS) == bool(shared)


def test_a_port_in_use_is_named(tmp_path):
    server = Server(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"port {server.port}" in refusal(server, "serve", "--port", server.port)


def test_a_file_that_is_not_a_database_is_named_and_left_alone(tmp_path):
    (file := tmp_path / "golfsite.sqlite3").write_text("scribble " * 100)
    server = Server(tmp_path)
    assert f"the database in {tmp_path}" in refusal(server, "serve", "--port", server.port)
    assert file.read_text() == "scribble " * 100


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://golf:hunter2@localhost/golf"),
        ("DATABASE_URL", "postgres://golf:hunter2/x@localhost:port/golf"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@localhost:port"),
        ("GOLF_URL", "golf.example.org"),
        ("GOLF_URL", "https://example.org/golf"),
        ("GOLF_TIME_ZONE", "Europe/Atlantis"),
        ("GOLF_TRUSTED_PROXIES", "my-proxy"),
        ("GOLF_EMAIL_URL", "smtp://golf:hunter2@localhost"),
        ("GOLF_DATA_DIR", str(ROOT / "manage.py/data")),
    ],
)
def test_a_bad_variable_is_named_and_its_password_is_not(tmp_path, name, value):
    complaint = refusal(Server(tmp_path, **{name: value}), "check")
    assert complaint.startswith(name)
    assert "hunter2" not in complaint


@pytest.mark.parametrize("mark", "/?#")
@pytest.mark.parametrize(
    ("name", "url", "read"),
    [
        ("GOLF_EMAIL_URL", "smtp://me:12{}cd@host:25", environment.mail),
        ("REDIS_URL", "redis://me:12{}cd@host", environment.redis_url),
        ("DATABASE_URL", "postgres://me:12{}cd@host/golf", partial(environment.database, ROOT)),
    ],
)
def test_a_password_that_would_end_the_host_early_must_be_percent_encoded(
    monkeypatch, name, url, read, mark
):
    monkeypatch.setenv(name, url.format(mark))
    with pytest.raises(ImproperlyConfigured, match="percent-encode"):
        read()
    monkeypatch.setenv(name, url.format(quote(mark, safe="")))
    assert read()


def test_the_release_has_one_name_everywhere(db, client, tmp_path):
    assert PlainServer(tmp_path).manage("--version").stdout == f"{__version__}\n"
    assert f"Par 45 {__version__}" in client.get("/about").text
    assert re.search("^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1] == __version__


def test_the_demo_is_refused_once_a_daily_course_has_been_drawn(tmp_path):
    with Server(tmp_path) as server:
        server.http.get("/")
    assert "is not empty" in refusal(server, "demo")


def test_windows_is_refused_more_workers_than_one(monkeypatch):
    monkeypatch.setattr(serve, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(CommandError, match="Windows"):
        call_command("serve", workers=2)


def test_connections_past_what_the_system_can_watch_are_refused_until_there_is_room(tmp_path):
    (tmp_path / "few.py").write_text(
        "from tests.support.quick_settings import *\nMAX_CONNECTIONS = 9"
    )
    with Server(tmp_path, "--settings=few", PYTHONPATH=str(tmp_path)) as server:
        with ExitStack() as stack:
            address = ("127.0.0.1", server.port)
            held = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(12)]
            assert held[-1].recv(1) == b""
            assert "Refusing connections" in server.log
            held[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert held[0].recv(12) == b"HTTP/1.1 200"
        wait_until(lambda: answers(address), "room")


def answers(address):
    with socket.create_connection(address, 30) as connection, suppress(ConnectionError):
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        return connection.recv(1)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Golf.Example.org:443/", "https://golf.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://gölf.example", "https://xn--glf-sna.example"),
    ],
)
def test_the_public_address_is_spelled_as_a_browser_would(monkeypatch, typed, origin):
    monkeypatch.setenv("GOLF_URL", typed)
    assert environment.public_url() == origin


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    server = PlainServer(tmp_path, GOLF_URL="https://golf.example.org")
    assert "no issues" in server.manage("check", "--deploy", "--fail-level=WARNING").stdout


def test_the_docs_list_every_variable():
    source = "".join(path.read_text() for path in (ROOT / "golfsite").rglob("*.py"))
    names = set(re.findall(r'\("((?:GOLF|DATABASE|REDIS)_[A-Z_]+)"[,)]', source))
    page = (ROOT / "docs/hosting.md").read_text()
    assert "DATABASE_URL" in names
    assert {name for name in names if f"| `{name}` |" not in page} == set()
