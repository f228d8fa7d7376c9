from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.services import find_chromium

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# With no graphics card, Chromium would imitate one.
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]
# The tests of proxies make their own certificates.
# A page lives for seconds, too few to repay optimising its scripts.
SHORT_LIVED = "--js-flags=--no-opt --no-maglev --min-semi-space-size=16"
ARGUMENTS = [*QUIET, *NO_GPU, SHORT_LIVED, "--ignore-certificate-errors"]
# Playwright's stand-in for a socket throws this if a message crosses with a close. A real socket
# never does: it drops the message.
STAND_IN_FAULT = "WebSocket is already in CLOSING or CLOSED state."
# A page that a click led to can be seen before its scripts have run. This makes Playwright wait.
DISABLED_UNTIL_READY = """{
  const watcher = new MutationObserver(() => (document.documentElement.ariaDisabled = true));
  watcher.observe(document, { childList: true });
  addEventListener("DOMContentLoaded", () => {
    watcher.disconnect();
    document.documentElement.ariaDisabled = null;
  });
}"""

expect.set_options(timeout=20_000)


_running = ExitStack()


@cache
def _playwright():
    _running.callback(_playwright.cache_clear)
    _running.callback(_chromium.cache_clear)
    return _running.enter_context(sync_playwright())


@cache
def _chromium(program):
    if not program:
        pytest.skip("Chromium is not installed (set CHROMIUM if it is not on the PATH)")
    launched = _playwright().chromium.launch(executable_path=program, args=ARGUMENTS)
    return _running.enter_context(launched)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Playwright keeps an event loop running, which Django's ORM refuses: stop it after its run."""
    try:
        return (yield)
    finally:
        if not (nextitem and nextitem.path.is_relative_to(Path(__file__).parent)):
            _running.close()


@pytest.fixture(scope="module")
def browser(request):
    """One for all the browser tests in a row. See the `whole_browser` marker in pyproject.toml."""
    return _chromium(find_chromium(whole=bool(request.node.get_closest_marker("whole_browser"))))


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
        context.add_init_script(DISABLED_UNTIL_READY)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", note_violation)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert [fault for fault in faults if str(fault) != STAND_IN_FAULT] == []
