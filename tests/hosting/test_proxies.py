"""deploy/nginx.conf in a real nginx, with TLS, changed only in its ports, name and certificate."""

import json
import re
import shutil
import socket
import ssl
import subprocess
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from common.limits import rates
from tests.support.database import query
from tests.support.server import ROOT, Server, Table, login_header
from tests.support.services import free_port, listening, wait_until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


def write_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "fullchain.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "privkey.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )


class Proxied:
    def __init__(self, folder):
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self.server = Server(
            folder, GOLF_URL=self.url, GOLF_TRUSTED_PROXIES="127.0.0.1", GOLF_RATE_LIMITS="on"
        )
        write_certificate(folder)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def configuration(self):
        folder, site = self.server.folder, (ROOT / "deploy/nginx.conf").read_text()
        for example, ours in {
            "/etc/letsencrypt/live/golf.example.org": str(folder),
            "golf.example.org": "localhost",
            "127.0.0.1:8000": f"127.0.0.1:{self.server.port}",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
        }.items():
            assert example in site
            site = site.replace(example, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        main = f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
        return f"{main} http {{ {paths}\n{site} }}"

    def browser(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=30)

    def socket(self, path, **headers):
        return connect(
            f"wss://localhost:{self.port}{path}",
            sock=socket.create_connection(("127.0.0.1", self.port)),
            ssl=self.tls,
            additional_headers=headers,
            open_timeout=30,
        )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    site = Proxied(folder)
    (folder / "nginx.conf").write_text(site.configuration())
    command = [NGINX, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    with site.server, subprocess.Popen(command) as nginx:
        try:
            wait_until(lambda: listening(site.port), "nginx")
            yield site
        finally:
            nginx.terminate()


def test_a_guest_joins_plays_and_watches_over_tls(site):
    code = site.server.player().course()
    with site.browser() as browser:
        page = browser.get(f"/c/{code}")
        assert f"{site.url}/c/{code}" in page.text
        assert "max-age" in page.headers["Strict-Transport-Security"]
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        form = {"name": "Ann", "csrfmiddlewaretoken": token}
        joined = browser.post(f"/c/{code}", data=form, headers={"Origin": site.url})
        assert [cookie.secure for cookie in browser.cookies.jar] == [True, True]
        cookie = login_header(browser)
    path = "/ws/v1/rounds/" + re.search(r"\d+", joined.headers["Location"])[0]
    with Table(site.socket(path, Origin=site.url, Cookie=cookie)) as table:
        assert table.play_holes(1)["scores"] == [18]
    with site.socket(f"/ws/v1/courses/{code}", Origin=site.url) as watcher:
        assert json.loads(watcher.recv(30))["others"][0]["scores"] == [18]
    with pytest.raises(InvalidStatus, match="403"):
        Table(site.socket(path, Origin=f"http://localhost:{site.port}", Cookie=cookie)).__enter__()


def test_plain_http_is_sent_to_https(site):
    address = f"http://127.0.0.1:{site.plain_port}/c/x"
    moved = httpx.get(address, headers={"Host": "localhost"}, trust_env=False)
    assert moved.headers["Location"] == "https://localhost/c/x"


def test_limits_count_the_real_client_whatever_it_claims(site):
    def join(address):
        with site.browser(address) as browser:
            claim = {"X-Forwarded-For": "10.0.0.1"}
            return browser.post("/api/v1/players", json={"name": "Bo"}, headers=claim).status_code

    assert join("127.0.0.2") == 201
    key = rates.NEW_PLAYERS._key("127.0.0.2")
    query(site.server, f"UPDATE common_tally SET count = 600 WHERE key = '{key}'")
    assert (join("127.0.0.2"), join("127.0.0.3")) == (429, 201)


def test_a_request_that_is_too_large_gets_our_explanation(site):
    with site.browser() as browser:
        assert (
            browser.post("/api/v1/players", content=b" " * 4_000_000).json()["code"] == "too_large"
        )
