"""The service worker: practice with no server, and what it may keep."""

import shutil
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from golfengine.game.position import Position
from tests.support.server import ROOT, Server
from tests.support.service_worker import never_hurry
from tests.support.services import wait_until
from tests.support.table_page import TablePage

pytestmark = pytest.mark.whole_browser
ONE = Position.deal(1)
CACHED = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    const entry = async (request) => [request.url, await (await cache.match(request)).text()];
    return Promise.all((await cache.keys()).map(entry));
}"""


def wait_for_worker(page):
    wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"), "the worker")


def test_one_visit_to_any_page_makes_practice_work_with_the_server_stopped(new_page, own_server):
    page = new_page(own_server)
    page.goto("/")
    wait_for_worker(page)
    own_server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.get_by_label("Your name").fill("Bea")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()

    # As the installed icon does.
    page.goto("/")
    TablePage(page).ready()
    assert page.url.endswith("/practice/")
    page.goto("/how-to-play/")

    table = TablePage.practice(page)
    table.tap("d4")
    page.reload()
    table.expect(ONE.after("d4"))
    page.goto("/how-to-play/")
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()

    page.goto("/rounds/1")
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    page.get_by_role("link", name="Play practice").click()
    table.expect(ONE.after("d4"))


def test_the_worker_takes_on_a_page_that_loaded_without_it(new_page, server):
    page = new_page(server)
    page.goto("/how-to-play/")
    wait_for_worker(page)
    # A hard reload goes round the worker, as does a link followed while it is being installed.
    with page.expect_navigation() as reloaded:
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    assert not reloaded.value.from_service_worker
    wait_for_worker(page)


def test_nothing_personal_is_cached_and_the_site_can_be_installed(new_page, server):
    page = new_page(server)
    TablePage.join(page, server.player().course())
    wait_for_worker(page)
    for path in ["/account/", "/", "/practice/"]:
        page.goto(path)
    page.evaluate("fetch('/api/v1/me/rounds').then((answer) => answer.text())")

    cached = {urlsplit(url).path: text for url, text in page.evaluate(CACHED)}
    pages = {path for path in cached if not path.startswith("/static/")}
    assert pages == {"/practice/", "/how-to-play/", "/offline/"}
    assert not any("Bea" in cached[path] or "csrf" in cached[path] for path in pages)

    problems = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    # Every browser context that a test makes is a private one.
    assert {each["errorId"] for each in problems["installabilityErrors"]} <= {"in-incognito"}


def test_a_new_release_replaces_the_cached_one_and_keeps_the_game(new_page, tmp_path):
    source = tmp_path / "source"
    for folder in [ROOT / "templates", *(init.parent for init in ROOT.glob("*/__init__.py"))]:
        shutil.copytree(folder, source / folder.name)
    server = Server(tmp_path / "data")
    server.command = (sys.executable, shutil.copy(ROOT / "manage.py", source))
    with server:
        page = new_page(server)
        table = TablePage.practice(page)
        table.tap("d4")
        wait_for_worker(page)
        never_hurry(page)
        [old] = page.evaluate("caches.keys()")

        server.stop()
        with (source / "play/static/play/practice.js").open("a") as script:
            script.write('document.title = "Second release";\n')
        server.start()
        page.reload()
        expect(page).to_have_title("Second release")
        # The browser would look for a new worker by itself, a few seconds after the page loads.
        page.evaluate(
            "navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => {})"
        )
        wait_until(lambda: old not in page.evaluate("caches.keys()"), "the old cache to go")

    page.reload()
    expect(page).to_have_title("Second release")
    table.expect(ONE.after("d4"))
