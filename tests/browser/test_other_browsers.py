"""Firefox and WebKit, as the system ships them."""

import pytest

from golfengine.game.position import Position
from tests.support.firefox import find_firefox, running_firefox
from tests.support.services import wait_until
from tests.support.table_page import KEYS, WIN, name
from tests.support.webkit import find_webkit, running_webkit

FIVE = Position.deal(5)
BROWSERS = {"Firefox": (find_firefox, running_firefox), "WebKit": (find_webkit, running_webkit)}


@pytest.fixture(scope="module", params=BROWSERS)
def running(request, tmp_path_factory):
    find, run = BROWSERS[request.param]
    if not find():
        pytest.skip(f"{request.param} is not installed")
    with run(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def tab(running):
    yield running
    running.forget_cookies()


def shows(tab, position):
    tab.wait_for(f"[aria-label='Top card, {name(position.waste)}']")
    tab.wait_for(f"[aria-label='Stock, {len(position.stock)} left']:not([aria-disabled=true])")
    assert tab.evaluate("document.getElementById('score').textContent") == str(position.score)


def join(tab, server):
    """Returns the address of the round."""
    code = server.player().course("5-13", rules="strict", undo="free")
    tab.open(f"{server.url}/c/{code}")
    tab.click("form.tee input[name=name]")
    tab.press(*"Bea", "Enter")
    shows(tab, FIVE)
    return tab.evaluate("location.href")


def test_a_ranked_hole_is_played_by_mouse_and_keys(tab, server):
    join(tab, server)
    seventh = "[data-column='7'] button"
    tab.click(seventh)
    tab.click(seventh, release_on=".spot-waste")
    shows(tab, FIVE.after("77"))
    tab.press("1", "Control+z")
    shows(tab, FIVE.after("77"))
    tab.press("1", "4")
    tab.click(".spot-stock")
    shows(tab, FIVE.after(WIN[:5]))
    tab.press(*(KEYS.get(move, move) for move in WIN[5:]))
    shows(tab, FIVE.after(WIN))

    tab.wait_for("body:not(:has(.shield)) #result .primary")
    tab.click("#result .primary")
    shows(tab, Position.deal(6))


def test_a_round_goes_on_on_an_added_device(tab, server):
    address = join(tab, server)
    tab.press("7", "7", "1", "4", "Space")
    shows(tab, FIVE.after(WIN[:5]))
    tab.open(f"{server.url}/account/")
    tab.click("form[action='/account/device'] button")
    tab.wait_for("#code")
    code = tab.evaluate("document.getElementById('code').textContent")

    tab.forget_cookies()
    tab.open(f"{server.url}/switch")
    tab.wait_for("body[data-viewer='']")
    tab.click("input[name=code]")
    tab.press(*code.lower(), "Enter")
    tab.click("main button:has(bdi)")
    tab.wait_for(".masthead .playing")
    tab.open(address)
    shows(tab, FIVE.after(WIN[:5]))


def test_practice_resumes_with_no_server_and_a_round_when_it_is_back(tab, own_server):
    practice = f"{own_server.url}/practice/"
    tab.open(f"{practice}#deal=5&rules=strict")
    shows(tab, FIVE)
    tab.press("7")
    shows(tab, FIVE.after("7"))
    wait_until(lambda: tab.evaluate("!!navigator.serviceWorker.controller"), "the worker")
    # So this table comes with the answer to Play.
    address = join(tab, own_server)
    assert "/rounds/" in address
    assert ("POST /c/" in own_server.log, "GET /rounds/" in own_server.log) == (True, False)

    own_server.stop()
    tab.press("7", "7", "1")
    shows(tab, FIVE.after("771"))
    tab.open(practice)
    shows(tab, FIVE.after("7"))
    tab.press("7")
    shows(tab, FIVE.after("77"))

    own_server.start()
    tab.open(address)
    shows(tab, FIVE.after("771"))
