"""A newcomer plays a match against the computer."""

import re

from playwright.sync_api import expect

from tests.support.table_page import TablePage

# Turns the whole stock and plays what then fits, on a socket of its own, which is quicker.
PLAY_THE_HOLE = """new Promise((done) => {
    const socket = new WebSocket(`ws://${location.host}/ws/v1${location.pathname}`);
    let column = 0;
    socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        const { seq, over, stock } = message.state ?? message;
        const move = stock ? { action: "draw" } : { action: "play", column: 1 + (column++ % 7) };
        if (over) done(socket.close());
        else setTimeout(() => socket.send(JSON.stringify({ seq: seq + 1, ...move })), 20);
    };
}).then(() => document.dispatchEvent(new Event("visibilitychange")))"""


def test_a_match_on_the_ladder(new_page, server):
    page = new_page(server, service_workers="block", reduced_motion="reduce")
    page.goto("/learn/")
    page.locator(".ladder input[name=name]").fill("Bea")
    page.locator(".ladder").get_by_role("button", name="Play").click()
    table, seat = TablePage(page).ready(), page.locator("#rivals .person")
    expect(seat).to_have_text(re.compile(r"^Hasty\s*Computer"))
    expect(page.locator("#strip thead th")).to_have_text(["1", "2", "3", "Total"])

    page.evaluate(PLAY_THE_HOLE)
    expect(table.result.locator(".scored")).to_contain_text("Hasty (computer)", timeout=120_000)
    expect(table.result.locator(".lead")).to_contain_text("Hasty (computer)")
    assert table.violations() == []
    table.button("Next hole").click()
    page.get_by_role("link", name="watch hole 1").click()
    expect(page.get_by_role("heading", name="Hasty (computer), hole 1")).to_be_visible()
    page.get_by_role("link", name="Leave the replay").click()

    for hole, label in ((2, "Next hole"), (3, "Finish the round")):
        expect(table.ready().subtitle).to_have_text(f"Hole {hole}")
        page.evaluate(PLAY_THE_HOLE)
        table.button(label).click()
    expect(page.locator("#computer")).to_contain_text("Hasty (computer) won by", timeout=120_000)
    assert table.violations() == []
    table.button("Rematch").click()
    expect(table.ready().subtitle).to_have_text("Hole 1")
