"""The footer's switch, and the check that every page is put through."""

import json

from playwright.sync_api import expect

from tests.support import legibility

TABLET = {"viewport": {"width": 820, "height": 1180}}
SAVED = "localStorage['par45.preferences']"


def test_large_print_reaches_every_tab_and_keeps_other_preferences(new_page, server):
    page = new_page(server, service_workers="block")
    page.add_init_script("window.print = () => { throw new Error('Nobody asked to print'); }")
    page.goto("/about")
    page.evaluate(f"""{SAVED} = '{{"hand": "left"}}'""")
    other = page.context.new_page()
    other.goto("/signin")
    page.get_by_role("switch", name="Large print").tap()
    expect(other.locator("body")).to_have_css("font-size", "20px")
    assert json.loads(page.evaluate(SAVED)) == {"hand": "left", "print": "large"}

    page.get_by_role("link", name="Friends and clubs").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Friends and clubs")
    expect(page.locator("body")).to_have_css("font-size", "20px")
    page.get_by_role("switch", name="Large print", checked=True).tap()
    expect(page.locator("body")).to_have_css("font-size", "16px")
    page.go_back()
    expect(page.get_by_role("switch", name="Large print")).not_to_be_checked()
    expect(page.locator("body")).to_have_css("font-size", "16px")


def test_a_tablet_starts_larger_and_still_has_large_print(new_page, server):
    page = new_page(server, **TABLET, service_workers="block")
    page.goto("/about")
    expect(page.locator("body")).to_have_css("font-size", "18px")
    page.get_by_role("switch", name="Large print").tap()
    expect(page.locator("body")).to_have_css("font-size", "24px")


def test_the_check_finds_small_text_and_text_with_no_room(new_page, server):
    page = new_page(server, service_workers="block")
    page.goto("/about")
    assert legibility.faults(page) == []
    page.locator("h1").evaluate("(heading) => (heading.style.fontSize = '13px')")
    page.locator("main p").first.evaluate("(text) => (text.style.whiteSpace = 'nowrap')")
    page.locator("h2").first.evaluate("(heading) => (heading.style.width = '1em')")
    found = "\n".join(legibility.faults(page))
    for fault in ("13.0 px <h1>", "spills out of <p>", "squeezed in <h2>", "wider than the screen"):
        assert f"large print: {fault}" in found
