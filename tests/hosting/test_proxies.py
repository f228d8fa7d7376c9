"""The files in deploy/, tried with the real programs."""

import json
import re
import shutil
import subprocess
import sys

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from common.codes import new_secret
from common.limits import rates
from tests.support.database import query
from tests.support.proxies import Caddy, Nginx
from tests.support.server import ROOT, Table, login_header


@pytest.fixture(scope="module", params=[Nginx, Caddy])
def site(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("proxied")).running() as running:
        yield running


def test_a_guest_joins_plays_and_watches_over_tls(site):
    code = site.server.player().course()
    with site.browser() as browser:
        page = browser.get(f"/c/{code}")
        assert f"{site.url}/c/{code}" in page.text
        assert "max-age" in page.headers["Strict-Transport-Security"]
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        form = {"name": "Gran", "csrfmiddlewaretoken": token}
        joined = browser.post(f"/c/{code}", data=form, headers={"Origin": site.url})
        assert {cookie.secure for cookie in browser.cookies.jar} == {True}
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
    moved = httpx.get(address, headers={"Host": "localhost"}, trust_env=False, timeout=30)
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


def test_a_secret_link_opened_while_the_server_is_down_is_not_logged(site):
    secret = new_secret()
    site.server.stop()
    with site.browser() as browser:
        down = browser.get(f"/device/{secret}", headers={"Referer": f"{site.url}/join/{secret}"})
    site.server.start()
    assert down.status_code == 502
    assert secret not in site.log_path.read_text()


def test_the_guides_commands_are_given_what_the_service_is():
    unit = (ROOT / "deploy/par45.service").read_text()
    helper = re.search(r"golf\(\) \{.*?\}", (ROOT / "docs/debian.md").read_text(), re.S)[0]
    given = re.findall(r"^(?:User|Environment\w*)=.*", unit, re.M)
    assert len(given) == 3
    assert [line for line in given if f"-p {line} " not in helper] == []


def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd is not installed")
    unit = (ROOT / "deploy/par45.service").read_text()
    (tmp_path / "par45.service").write_text(unit.replace("/opt/par45/bin/golfsite", sys.executable))
    command = ["systemd-analyze", "verify", tmp_path / "par45.service"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "par45" not in done.stderr
