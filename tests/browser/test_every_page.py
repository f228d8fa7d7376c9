"""Every page of a server filled by `demo`: it passes axe-core, is translated and fits a phone."""

from pprint import pformat

import pytest

from tests.support import axe, legibility, pseudo
from tests.support.demo_pages import CALM, Demo, unfold
from tests.support.table_page import DESKTOP, TablePage

# One of the demo's devices, so that its name is among the users' words.
IPAD = "Mozilla/5.0 (iPad; CPU OS 17_4 like Mac OS X) Version/17.4 Safari/604.1"
# One that a script has yet to fill in has no title. The table's own tests open those.
DIALOGS = """() => [...document.querySelectorAll("dialog:not([open])")]
    .filter((dialog) => dialog.querySelector("h2").textContent.trim())
    .map((dialog) => [`#${dialog.id}`, dialog.textContent])"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    server = Demo(tmp_path_factory.mktemp("demo"))
    pseudo.install(server)
    with server:
        yield server
    assert "Traceback" not in server.log, server.log


def faults_on(page, typed=None):
    unfold(page)
    found = TablePage(page).violations() + legibility.faults(page)
    return found + (pseudo.unmarked(page, typed) if typed else [])


def faults_in_dialogs(page, seen):
    """Of those that differ from any `seen` on other pages."""
    found = []
    for dialog, text in page.evaluate(DIALOGS):
        if text not in seen:
            seen.add(text)
            page.locator(dialog).evaluate("(dialog) => dialog.showModal()")
            TablePage(page).settle()
            found += axe.violations(page, dialog) + legibility.faults(page)
            page.locator(dialog).evaluate("(dialog) => dialog.close()")
    return found


def test_the_demo_is_really_played_and_never_mixes_with_real_data(demo):
    assert "every stored score is right" in demo.values["printed"]
    assert "is not empty" in demo.manage("demo", check=False).stderr


def test_every_page_on_a_phone(demo, new_page, pytestconfig):
    """They are read in a made-up language, unless `--language` names another."""
    language = pytestconfig.getoption("--language")
    typed = None if language else pseudo.users_words(demo)
    page = new_page(demo, locale=language or pseudo.CODE, user_agent=IPAD, **CALM)
    faults, dialogs = {}, set()
    for visit, status in demo.walk(page):
        found = faults_on(page, typed) + faults_in_dialogs(page, dialogs)
        faults[visit] = found if status == 200 else [status, *found]
    at_fault = {visit: found for visit, found in faults.items() if found}
    assert at_fault == {"visitor /nowhere": [404]}, pformat(at_fault)
    assert len(faults) > 100
    assert len(dialogs) > 4


def test_the_checks_find_what_is_unmarked_has_no_room_or_is_faint_in_the_dark(demo, new_page):
    page = new_page(demo, locale=pseudo.CODE, bypass_csp=True, **CALM)

    def with_faults(route):
        too_wide = f'<pre title="Close">{pseudo.translate("Withdraw" * 9)}</pre>'
        black = f'<p style="color: #000">{pseudo.translate("Black")}</p>'
        spoilt = route.fetch().text().replace("<main>", f"<main>Forgotten{too_wide}{black}")
        route.fulfill(body=spoilt, content_type="text/html")

    page.route("**/signin", with_faults)
    page.goto("/signin")
    found = faults_on(page, pseudo.users_words(demo))
    assert [fault[0] for fault in found if isinstance(fault, tuple)] == ["color-contrast when dark"]
    assert {"Close", "Forgotten"} <= set(map(str, found))
    assert all(words in str(found) for words in ("wider than the screen", "under a notch <pre>"))


def test_the_colourful_pages_on_a_dark_desktop(demo, new_page):
    page, values = new_page(demo, **DESKTOP, color_scheme="dark", **CALM), demo.values
    paths = ["/", "/new", "/history/", "/history/statistics", "/account/"]
    paths += [f"/rounds/{values['card_id']}/card", f"/rounds/{values['reviewed']}/review"]
    paths += [
        f"/{kind}/{values[kind]}/" for kind in ("clubs", "events", "seasons", "championships")
    ]
    faults = {}
    for path in [*paths, f"/clubs/{values['clubs']}/honours"]:
        assert demo.open(page, path, values["demo"]) == 200
        unfold(page)
        faults[path] = TablePage(page).violations() + legibility.faults(page)
    assert not any(faults.values()), pformat(faults)
