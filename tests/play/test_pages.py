"""The public pages, the service worker's script and the manifest."""

import json
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

from players.accounts import create_guest
from tests.support import builders as make

pytestmark = pytest.mark.django_db
PAGES = ["/practice/", "/how-to-play/", "/offline/"]


def worker_config(client):
    script = client.get("/sw.js").content.decode()
    return json.loads(re.match(r"const CONFIG = (\{.*?\});", script, re.DOTALL)[1])


def source_of(url):
    return finders.find(url.removeprefix(settings.STATIC_URL))


@pytest.mark.parametrize("path", PAGES)
def test_a_cached_page_is_the_same_for_everyone(client, path):
    anonymous = client.get(path)
    assert (anonymous.status_code, dict(anonymous.cookies)) == (200, {})
    make.sign_in(client, create_guest("Ann", "127.0.0.1"))
    assert client.get(path).content == anonymous.content


def test_the_worker_names_its_release_and_is_always_revalidated(client):
    response = client.get("/sw.js")
    assert response["Content-Type"].startswith("text/javascript")
    assert response["Cache-Control"] == "no-cache"
    assert worker_config(client)["release"] == settings.RELEASE


def test_the_worker_keeps_every_script_and_stylesheet_that_its_pages_need(client):
    config = worker_config(client)
    assert config["pages"] == PAGES
    needed = set()
    for path in PAGES:
        html = client.get(path).content.decode()
        needed.update(re.findall(r'"(/static/[^"]+\.(?:js|css))"', html))
    assert len(needed) > 5
    assert needed <= set(config["files"])
    # The worker keeps only what the pages name, so those files may ask for nothing more.
    for url in needed:
        source = Path(source_of(url)).read_text("utf-8")
        assert not re.findall(r"""\bimport\b[ (.]|url\((?!["']?(?:data:|#|%23))""", source), url


def test_the_manifest_opens_practice_and_has_its_icons(client):
    manifest = json.loads(client.get("/manifest.webmanifest").content)
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(source_of(icon["src"]) for icon in manifest["icons"])
