"""Three friends start together, race, watch, react and play again."""

import re

from playwright.sync_api import expect

from golfengine.game.position import Position
from tests.support.table_page import DESKTOP, WIN, TablePage, glimpsing

FIVE, SIX = Position.deal(5), Position.deal(6)
QUIET = {"service_workers": "block", "reduced_motion": "reduce"}
PICK_UP_THE_REST = """new Promise((done) => {
    const socket = new WebSocket(`ws://${location.host}/ws/v1${location.pathname}`);
    socket.onmessage = ({ data }) => {
        const { seq, finished } = JSON.parse(data);
        if (finished) done();
        else socket.send(JSON.stringify({ seq: seq + 1, action: "finish" }));
    };
})"""


def arrive(page, address, name):
    page.goto(address)
    page.locator("form.tee input[name=name]").fill(name)
    page.get_by_role("button", name="Join").click()
    expect(page.locator("#arrivals")).to_contain_text(name)


def rival(table, name):
    return table.page.locator("#rivals .person", has_text=name)


def finish(table):
    """Pick up every hole that is left, on the round's socket, which is quicker than by hand."""
    table.page.evaluate(PICK_UP_THE_REST)
    table.page.reload()
    expect(table.page.get_by_role("heading", name="You went round")).to_be_visible()


def test_three_friends_race_watch_react_and_rematch(new_page, server):
    pages = [new_page(server, **QUIET), new_page(server, **QUIET)]
    pages.append(new_page(server, **QUIET, **DESKTOP))
    pages[0].goto("/new?deals=5,6,7,8,9,10,11,12,13&rules=strict")
    pages[0].get_by_role("button", name="Start together").click()
    pages[0].wait_for_url(re.compile("/c/"))
    for page, name in zip(pages, ("Ann", "Bob", "Cy"), strict=True):
        arrive(page, pages[0].url, name)
    expect(pages[0].get_by_role("heading", name="3 players are here")).to_be_visible()
    expect(pages[1].get_by_role("button", name="Start the countdown")).to_have_count(0)
    with glimpsing(pages[1], "#lobby-countdown:not([hidden])", "Get ready"):
        pages[0].get_by_role("button", name="Start the countdown").click()
    ann, bob, cy = (TablePage(page).ready() for page in pages)

    # A rival's move shows on the felt, and no card shifts for it.
    place = bob.end_card(1).bounding_box()
    ann.press("77")
    expect(rival(bob, "Ann")).to_contain_text("Hole 1 · 33")
    expect(rival(bob, "Ann")).to_have_class(re.compile("present"))
    assert bob.end_card(1).bounding_box() == place
    assert bob.violations() == []

    # Cy has not finished the hole, so gets no card of Ann's.
    rival(cy, "Ann").click()
    expect(cy.result).to_contain_text("once you have finished it yourself")
    expect(cy.page.locator("[data-card]")).to_have_count(0)
    cy.page.get_by_role("link", name="Back to your round").click()
    finish(cy.ready())
    cy.page.locator("#room").get_by_role("link", name=re.compile("Ann")).click()
    cy.expect(FIVE.after("77"))
    ann.tap("14")
    cy.expect(FIVE.after("7714"))
    with glimpsing(ann.page, ".bubbles", "Cy.*Well played"):
        cy.button("Well played").click()
    assert cy.violations() == []

    for move in WIN[4:]:
        if move == "d":
            expect(ann.stock).to_be_enabled()
        ann.press(move)
    expect(ann.result.locator(".scored")).to_have_text("Cy35")
    expect(ann.result).to_contain_text(re.compile("You lead .Cy. by 37"))
    with glimpsing(bob.page, ".bubbles", "Ann.*On fire"):
        ann.result.get_by_role("button", name="On fire").click()
    rival(ann, "Bob").click()
    expect(ann.notice).to_have_text("Press “Next hole” first.")
    ann.button("Next hole").click()
    cy.expect(SIX)

    ann.button("Menu and settings").click()
    ann.page.get_by_label("Let others watch me").uncheck()
    expect(cy.result).to_contain_text("switched off being watched")
    ann.page.get_by_label("Hide rivals").check()
    ann.button("Close").click()
    expect(ann.page.locator("#rivals")).to_be_hidden()

    finish(ann)
    finish(bob)
    expect(cy.result).to_contain_text("has finished")
    bob.button("Rematch").click()
    expect(cy.notice.get_by_role("link", name="Take it on")).to_be_visible()
    cy.page.get_by_role("link", name="See your scorecard").click()
    for table in (ann, cy):
        table.button("Play the rematch").click()
    expect(rival(bob, "Ann")).to_contain_text("Hole 1 · 35")
    expect(rival(bob, "Cy")).to_contain_text("Hole 1 · 35")
