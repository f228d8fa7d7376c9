import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.services import find_chromium

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=20_000)


# Not for the whole session: Playwright leaves an event loop running, which Django's ORM refuses.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := find_chromium()):
        pytest.skip("Chromium is not installed (set CHROMIUM if it is not on the PATH)")
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield running
        running.close()


@pytest.fixture
def new_page(browser):
    """Opens a page on a device of its own, a phone unless told otherwise.

    An uncaught exception or a breach of the Content-Security-Policy fails the test.
    """
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(server, **options):
        context = browser.new_context(base_url=server.url, **(PHONE | options))
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", note_violation)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
