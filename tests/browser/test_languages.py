"""The table, a live board and offline practice in another language."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.languages import SHIPPED, said
from tests.support.service_worker import never_hurry
from tests.support.services import wait_until

KEPT = """async (language) => {
    const names = await caches.keys();
    if (!navigator.serviceWorker.controller) return null;
    const urls = (await (await caches.open(names[0])).keys()).map(({ url }) => url);
    const pages = urls.filter((url) => !url.includes("/static/"));
    const foreign = (url) => url.includes("/languages/") && !url.endsWith(`/${language}.js`);
    const done = pages.every((url) => url.endsWith(`=${language}`)) && !urls.some(foreign);
    return names.length === 1 && pages.length === 3 && done && urls;
}"""


def catalogues(urls):
    return [urlsplit(url).path.rpartition("/")[2] for url in urls if "/languages/" in url]


def choose(page, name):
    page.locator(".languages summary").click()
    expect(button := page.get_by_role("button", name=name)).to_be_in_viewport(ratio=0.9)
    with page.expect_navigation():
        button.click()


def catalogues_kept(page, language):
    """Waits until the browser's only cache is filled, and in that language alone."""
    return catalogues(wait_until(lambda: page.evaluate(KEPT, language), f"one cache in {language}"))


def expect_table_in(language, page):
    page.goto("/practice/#deal=1&rules=strict")
    expect(page.locator("html")).to_have_attribute("lang", language)
    column = page.get_by_role("group", name=said(language, "Column %(column)s", column=1))
    expect(column).to_be_visible()


def test_the_table_has_its_own_letters_and_fetches_one_language(new_page, server):
    queens = {}
    for language in SHIPPED:
        page, fetched = new_page(server, locale=language, service_workers="block"), []
        page.on("request", lambda request, fetched=fetched: fetched.append(request.url))
        expect_table_in(language, page)
        queens[language] = page.locator("[data-card^=Q] .rank").first.get_attribute("d")
        assert catalogues(fetched) == [f"{language}.js"]
    # Letters are drawn as strokes: a D for Dame, twice, and a Q.
    assert queens["de"] == queens["fr"] != queens["es"]


def test_a_board_is_still_in_german_after_its_feed_has_redrawn_it(new_page, server):
    page, ann = new_page(server, locale="de-DE", service_workers="block"), server.player()
    page.goto(f"/c/{(code := ann.course())}")
    expect(page.locator("#board-state")).to_contain_class("live")
    ann.start(code)
    expect(page.locator("#board")).to_contain_text(said("de", "on the first hole"))
    expect(page.get_by_role("columnheader", name=said("de", "To par"))).to_be_visible()


def test_offline_practice_keeps_one_language_and_follows_a_change(new_page, own_server):
    page = new_page(own_server, locale="de-DE")
    page.goto("/how-to-play/")
    assert catalogues_kept(page, "de") == ["de.js"]
    never_hurry(page)
    choose(page, "English")
    assert catalogues_kept(page, "en-gb") == []
    choose(page, "Français")
    assert catalogues_kept(page, "fr") == ["fr.js"]
    assert urlsplit(page.url).path == "/how-to-play/"

    own_server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    expect_table_in("fr", page)
    page.goto("/how-to-play/")
    choose(page, "Deutsch")
    expect(page.get_by_role("heading", name=said("fr", "You are offline"))).to_be_visible()


def test_quick_changes_of_language_load_each_page_and_keep_the_last(new_page, server):
    page = new_page(server)
    page.goto("/about")
    catalogues_kept(page, "en-gb")
    for language in ["de", "fr", "es", "de", "es", "fr"]:
        with page.expect_navigation():
            page.locator(f".languages [value={language}]").dispatch_event("click")
        expect(page.locator("html")).to_have_attribute("lang", language)
    assert urlsplit(page.url).path == "/about"
    assert catalogues_kept(page, "fr") == ["fr.js"]
    # It was replacing the worker that could strand a page.
    assert {worker.url for worker in page.context.service_workers} == {f"{server.url}/sw.js"}


def test_a_worker_whose_cache_is_swept_while_it_installs_fills_it_again(new_page, server):
    """As happens after two quick releases, when the worker in between takes over."""
    page, swept = new_page(server, locale="de-DE"), []

    def sweep(route):
        [name] = page.evaluate("caches.keys()")
        swept.append(page.evaluate("(name) => caches.delete(name)", name))
        route.continue_()

    page.context.route(lambda url: url.endswith("/offline/?language=de"), sweep, times=1)
    page.goto("/how-to-play/")
    wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"), "the worker")
    assert swept == [True]
    assert catalogues_kept(page, "de") == ["de.js"]
