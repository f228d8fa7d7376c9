"""The table in Firefox, as the system ships it."""

import pytest

from golfengine.game.position import Position
from tests.support.firefox import find_firefox, running_firefox
from tests.support.table_page import KEYS, WIN, name

FIVE = Position.deal(5)


@pytest.fixture
def firefox(tmp_path):
    if not find_firefox():
        pytest.skip("Firefox is not installed")
    with running_firefox(tmp_path) as running:
        yield running
    assert running.faults == []


def shows(firefox, position):
    firefox.wait_for(f"[aria-label='Top card, {name(position.waste)}']")
    firefox.wait_for(f"[aria-label='Stock, {len(position.stock)} left']:not([aria-disabled=true])")
    assert firefox.evaluate("document.getElementById('score').textContent") == str(position.score)


def test_a_ranked_hole_is_played_by_mouse_and_keys(firefox, server):
    code = server.player().course("5-13", rules="strict", undo="free")
    firefox.open(f"{server.url}/c/{code}")
    firefox.click("form.tee input[name=name]")
    firefox.press(*"Bea", "Enter")
    shows(firefox, FIVE)

    seventh = "[data-column='7'] button"
    firefox.click(seventh)
    firefox.click(seventh, release_on=".spot-waste")
    shows(firefox, FIVE.after("77"))
    firefox.press("1", "Control+z")
    shows(firefox, FIVE.after("77"))
    firefox.press("1", "4")
    firefox.click(".spot-stock")
    shows(firefox, FIVE.after(WIN[:5]))
    firefox.press(*(KEYS.get(move, move) for move in WIN[5:]))
    shows(firefox, FIVE.after(WIN))

    firefox.wait_for("body:not(:has(.shield)) #result .primary")
    firefox.click("#result .primary")
    shows(firefox, Position.deal(6))
