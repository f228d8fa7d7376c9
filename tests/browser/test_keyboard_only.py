"""Whole journeys with no pointer, finding each control by its role and its spoken name."""

import re

import pytest
from playwright.sync_api import expect

from golfengine.game.position import Position
from tests.support.rooms import room, until
from tests.support.table_page import DESKTOP, WIN, TablePage, name

MOST_TABS = 40


@pytest.fixture
def device(new_page, server):
    return lambda: new_page(server, **DESKTOP, service_workers="block", reduced_motion="reduce")


def reach(page, role, label):
    """Tab to the control whose name starts with `label`."""
    control = page.get_by_role(role, name=re.compile(f"^{label}")).first.element_handle()
    page.wait_for_load_state()
    for _ in range(MOST_TABS):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never comes to the {role} {label}")


def press(page, label, role="button"):
    reach(page, role, label)
    page.keyboard.press("Enter")


def start(page, path, player):
    page.goto(path)
    reach(page, "textbox", "Your name")
    page.keyboard.type(player)
    press(page, "Play$")
    return TablePage(page).ready()


def end_holes(table, holes):
    for hole in holes:
        expect(table.subtitle).to_have_text(f"Hole {hole}")
        press(table.page, "End hole")
        expect(table.page.get_by_role("alertdialog", name="End this hole now?")).to_be_visible()
        press(table.page, "End it and score")
    expect(table.page.get_by_role("heading", name="You went round")).to_be_visible()


def test_a_round_with_a_reaction(device, server):
    ann, page = server.player(), device()
    code = ann.course("5-13", rules="strict", undo="free", holes=3)
    with room(ann, code) as anns:
        table = start(page, f"/c/{code}", "Bea")
        for leave in (lambda: page.keyboard.press("Escape"), lambda: press(page, "Wow")):
            press(page, "React")
            reach(page, "button", "Wow")
            leave()
            expect(page.get_by_role("button", name="React", expanded=False)).to_be_focused()
        assert until(anns, type="reaction")[-1]["react"] == "wow"

    position = Position.deal(5)
    for move in WIN[:5]:
        press(page, "Stock" if move == "d" else name(position.columns[int(move) - 1][-1]))
        table.expect(position := position.after(move))
    expect(page.get_by_role("log").first).to_contain_text(f"Turned {name(position.waste)}")
    table.press(WIN[5:])
    expect(page.get_by_role("log").first).to_contain_text("Table cleared!")
    page.keyboard.press("Shift+Tab")
    press(page, "Next hole")
    end_holes(table, [2, 3])


def test_the_daily_is_begun_on_one_device_and_finished_on_a_new_one(device):
    old, new = device(), device()
    start(old, "/", "Keys")
    press(old, "Leave the table", "link")
    press(old, "You$", "link")
    press(old, "Add a device")
    code = old.get_by_role("main").locator("#code").inner_text()

    new.goto("/")
    press(new, "Played here before", "link")
    reach(new, "textbox", "Code from your other device")
    new.keyboard.type(code)
    press(new, "Continue$")
    press(new, "Continue as Keys")
    press(new, "Continue at hole 1", "link")
    end_holes(TablePage(new).ready(), range(1, 10))
