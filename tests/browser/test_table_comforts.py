"""What helps a newcomer, weak eyes and a tired hand at the table, and what makes it feel good."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import legibility
from tests.support.services import wait_until
from tests.support.table_page import WIN, TablePage, glimpsing

DEAL_FIVE = "#deal=5&rules=strict"
# Its last five moves are a run.
TO_A_LONG_RUN = WIN[:17]
LISTEN = """
window.notes = [];
window.buzzes = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
    notes.push(this.frequency.value);
    start.call(this, when);
};
navigator.vibrate = (pattern) => buzzes.push(pattern);
"""


@pytest.fixture
def page(new_page, server):
    return new_page(server, service_workers="block", reduced_motion="reduce")


def choose(table, *labels):
    table.button("Menu and settings").tap()
    for label in labels:
        table.page.get_by_label(label, exact=True).check()
    table.button("Close").tap()
    expect(table.page.get_by_role("dialog")).to_be_hidden()
    table.end_card(1).focus()


def expect_marks(table, *columns):
    expect(table.page.locator(".fits")).to_have_count(len(columns))
    for column in columns:
        expect(table.end_card(column)).to_have_accessible_description("This card fits.")


def test_the_first_hole_teaches_a_step_at_a_time_and_only_once(page):
    table = TablePage.practice(page, DEAL_FIVE)
    lesson = page.locator("#lesson")
    expect(lesson).to_contain_text("The top card is a 9. Tap a marked card")
    expect_marks(table, 1, 7)
    for moves, step in [
        ("7", "Now the top card is an 8"),
        ("71", "The lowest score wins"),
        ("4", "Nothing fits. Tap the stock"),
        ("uuuu", "The top card is a 9"),
    ]:
        table.press(moves)
        expect(lesson).to_contain_text(step)
    table.press(WIN[:8])
    page.reload()
    expect(lesson).to_contain_text("try to leave 5 cards or fewer")
    table.press(TO_A_LONG_RUN[8:])
    expect(lesson).to_be_hidden()

    table.open(f"/practice/{DEAL_FIVE.replace('strict', 'wrap')}")
    expect(page.get_by_text("Wrap rules:")).to_be_visible()
    expect(lesson).to_be_hidden()
    expect_marks(table)
    choose(table, "Mark cards that fit")
    expect_marks(table, 1, 7)


def test_sound_rises_through_a_run_and_nothing_sounds_or_shakes_unasked(page):
    page.add_init_script(LISTEN)
    table = TablePage.practice(page, DEAL_FIVE)
    table.press("77uu")
    choose(table, "Blue")
    assert page.evaluate("[notes, buzzes]") == [[], []]

    choose(table, "Sound", "Vibration")
    page.reload()
    table.ready().press("7714")
    notes = wait_until(lambda: page.evaluate("notes.length === 4 && notes"), "four notes")
    assert notes == sorted(set(notes))
    assert page.evaluate("buzzes.length") == 4


def test_a_long_run_and_a_good_hole_have_their_moments(page):
    page.emulate_media(reduced_motion="no-preference")
    table = TablePage.practice(page, DEAL_FIVE)
    table.press(TO_A_LONG_RUN)
    expect(table.message).to_have_text("5 in a row!")

    # Ended with three cards left.
    table.press(WIN[len(TO_A_LONG_RUN) : -3])
    table.button("End hole").click()
    with glimpsing(page, ".confetti"):
        table.button("End it and score 3").click()
    expect(table.result).to_contain_text("Beautifully played")

    page.emulate_media(reduced_motion="reduce")
    table.open("/practice/?deal=5&rules=strict")
    table.press(WIN)
    expect(table.result).to_contain_text("Beautifully played")
    assert page.evaluate("document.getAnimations().length") == 0


def test_a_felt_and_a_back_join_the_preferences_of_the_first_release(page):
    released = {"theme": "dark", "deck": "four", "hand": "left", "rivals": "hidden"}
    table = TablePage.practice(page)
    page.evaluate("(saved) => (localStorage['par45.preferences'] = saved)", json.dumps(released))
    page.reload()
    looks = """[document.body, document.querySelector(".back")]
        .map((part) => getComputedStyle(part).background)"""
    felt, back = page.evaluate(looks)
    choose(table, "Wine red", "Tartan")
    table.open("/practice/")
    assert not {felt, back} & set(page.evaluate(looks))
    saved = json.loads(page.evaluate("localStorage['par45.preferences']"))
    assert saved == released | {"felt": "claret", "back": "tartan"}


def test_practice_asks_the_browser_to_keep_its_statistics_and_says_the_answer(page):
    page.add_init_script("window.asked = 0; navigator.storage.persist = async () => ++asked > 2")
    table = TablePage.practice(page)
    table.press("d")
    assert page.evaluate("asked") == 0
    for label in ("End hole", "End it and score 35"):
        table.button(label).click()
    wait_until(lambda: page.evaluate("asked") == 1, "the question")
    for label in ("Menu and settings", "Statistics"):
        table.button(label).click()
    for answer in ("would not promise", "has agreed"):
        table.button("Ask the browser to keep them").click()
        expect(page.get_by_role("dialog")).to_contain_text(answer)


def test_every_state_can_be_read_in_german_zoomed_and_in_large_print(new_page, server):
    page = new_page(server, locale="de", service_workers="block", reduced_motion="reduce")
    page.goto("/practice/#deals=5-13&rules=strict")
    table = TablePage(page)
    expect(page.locator("#lesson")).to_be_visible()
    table.press(WIN[:2])
    assert legibility.faults(page) == []
    table.press(WIN[2:])
    expect(table.result).to_be_visible()
    assert legibility.faults(page) == []
    menu = "[data-opens=menu]"
    for openers in (["#new-game"], [menu], [menu, "#show-statistics"]):
        for opener in openers:
            page.locator(opener).click()
        assert legibility.faults(page) == [], openers
        page.keyboard.press("Escape")
