"""The table on a phone that is on its side, or that darkens every page."""

import pytest
from playwright.sync_api import expect

from tests.support.table_page import TablePage

# Deal 1 under strict rules, to its end with a card in every column.
STUCK = "d" * 16 + "4"


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_forced_dark_mode_leaves_the_cards_alone(new_page, server):
    page = new_page(server, service_workers="block", reduced_motion="reduce", color_scheme="dark")
    # A phone that forces dark mode leaves our dark theme alone, and darkens the light one.
    page.add_init_script("""localStorage["par45.preferences"] = '{"theme": "light"}'""")
    TablePage.practice(page, "?deal=1&rules=strict")
    box = page.locator('[data-card="4S"]').bounding_box()
    face = {"x": box["x"] + 5, "y": box["y"] + 5, "width": box["width"] - 10, "height": 15}
    before = page.screenshot(clip=face)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.screenshot(clip=face) == before


@pytest.mark.parametrize("hand", ["right", "left"])
def test_on_its_side_a_phone_shows_the_scorecard_and_covers_no_column(new_page, server, hand):
    page = new_page(server, service_workers="block", viewport={"width": 740, "height": 360})
    page.add_init_script(f"""localStorage["par45.preferences"] = '{{"hand": "{hand}"}}'""")
    table = TablePage.practice(page, "?deals=1-9&rules=strict")
    expect(page.locator("#strip .scorecard")).to_be_in_viewport(ratio=1)
    table.press(STUCK)
    expect(table.button("Next hole")).to_be_in_viewport(ratio=1)
    table.settle()
    slip = table.result.bounding_box()
    assert [n for n in range(1, 8) if overlap(slip, table.end_card(n).bounding_box())] == []
    table.button("New game").click()
    expect(table.button("Deal")).to_be_in_viewport(ratio=1)
