"""The table on a phone that is old, on its side or in large print, or that forces its colours."""

import base64

import pytest
from playwright.sync_api import expect

from tests.support import legibility
from tests.support.reviews import QUICK_LINE
from tests.support.table_page import WIN, TablePage

# Deal 1 under strict rules, to its end with a card in every column.
STUCK = "d" * 16 + "4"
QUIET = {"service_workers": "block", "reduced_motion": "reduce"}
# Between the lightest and the darkest twentieth of a picture, as WCAG reckons it.
CONTRAST = """async (png) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    const light = (at) => [0.2126, 0.7152, 0.0722].reduce(
        (sum, weight, i) => sum + weight * (data[4 * at + i] / 255) ** 2.2, 0.05);
    const all = Array.from({ length: data.length / 4 }, (_, at) => light(at)).sort((a, b) => a - b);
    return all.at(-all.length / 20) / all.at(all.length / 20);
}"""
CUT_SHORT = """(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.textContent)"""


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


def contrast(page, selector):
    part = page.locator(selector).first
    part.scroll_into_view_if_needed()
    picture = page.screenshot(clip=part.bounding_box())
    return page.evaluate(CONTRAST, base64.b64encode(picture).decode())


@pytest.mark.parametrize("forced", ["dark mode", "colours"])
def test_cards_can_be_read_whatever_a_browser_forces(new_page, server, forced):
    options = {"forced_colors": "active", "color_scheme": "dark"} if forced == "colours" else {}
    page = new_page(server, **QUIET, **options)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": forced == "dark mode"})
    for path in [
        "/practice/#deal=1&rules=strict",
        f"/review?deal=1&rules=strict&line={QUICK_LINE}",
    ]:
        page.goto(path)
        expect(page.locator("[data-refresh]")).to_have_count(0, timeout=120_000)
        for suit in "SHCD":
            assert contrast(page, f".card:not(.buried) .suit-{suit} .index-pip") > 4.5, (path, suit)


def test_in_forced_colours_par_has_no_square(new_page, server):
    page = new_page(server, **QUIET, forced_colors="active")
    table = TablePage.practice(page, "#deal=5&rules=strict")
    table.press(WIN[:-5])
    table.button("End hole").click()
    table.button("End it and score 5").click()
    expect(table.result.locator(".mark")).to_have_css("border-top-width", "0px")


def test_large_print_in_french_cuts_nothing_short(new_page, server):
    page = new_page(server, **QUIET)
    page.add_init_script("""localStorage["par45.preferences"] = '{"print": "large"}'""")
    table = TablePage.join(page, server.player().course("5-13", "Parcours du jour", rules="strict"))
    page.goto(f"{page.url}?language=fr")
    expect(table.connection).to_have_text("Connecté")
    for moves, width, height in [("", 360, 640), ("", 640, 360), (WIN, 640, 360), ("", 360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        table.press(moves)
        if moves:
            expect(table.button("Trou suivant")).to_be_in_viewport(ratio=1)
        assert legibility.faults(page, views={}) == []
        assert page.locator(".titles h1, .titles span").evaluate_all(CUT_SHORT) == []


def test_a_browser_that_is_too_old_gets_a_notice(new_page, server):
    page = new_page(server, **QUIET)
    notice = page.get_by_text("This browser is too old")
    TablePage.practice(page)
    expect(notice).to_be_hidden()

    def without_dvh(route):
        route.fulfill(body=route.fetch().text().replace("dvh", "new"), content_type="text/css")

    page.route("**/*.css", without_dvh)
    page.route("**/*.js", lambda route: route.abort())
    page.reload()
    expect(notice).to_be_in_viewport(ratio=1)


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
