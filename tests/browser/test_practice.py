"""Practice: games, links, statistics and storage."""

import json
import re

import pytest
from playwright.sync_api import expect

from golfengine.game.deals import MAX_DEAL
from golfengine.game.position import Position
from tests.support.store_release import RELEASES
from tests.support.table_page import DESKTOP, WIN, TablePage, centre

ONE = Position.deal(1)
STORED = RELEASES / "browser"


@pytest.fixture
def page(new_page, server):
    return new_page(server, service_workers="block", reduced_motion="reduce")


def leftmost_line(position):
    line = ""
    while not (at := position.after(line)).over:
        line += str(at.playable[0]) if at.playable else "d"
    return line


def pick_up(table):
    table.button("End hole").click()
    table.page.get_by_role("button", name="End it and score").click()


def expect_figures(table, *figures):
    expect(table.page.locator(".tally dd")).to_have_text(list(map(str, figures)))


def test_a_reload_resumes_the_game_with_its_undo_and_redo(page):
    table = TablePage.practice(page)
    table.press("d4du")
    page.reload()
    table.expect(ONE.after("d4"))
    table.press("r")
    table.expect(ONE.after("d4d"))
    table.press("uuu")
    table.expect(ONE)


def test_nothing_about_the_game_is_sent(page, server):
    sent = []
    page.on("request", lambda request: sent.append(request))
    page.on("websocket", lambda socket: sent.append(socket))
    table = TablePage.practice(page, "#deal=777777&rules=strict")
    table.expect(Position.deal(777777))
    table.press("ddh")
    pick_up(table)
    expect(table.result).to_contain_text("Hole ended early")
    opening, *rest = sent
    assert all("/static/" in request.url for request in rest)
    assert not any("777777" in request.headers.get("referer", "") for request in rest)
    assert opening.url == page.url == f"{server.url}/practice/"


def test_a_nine_hole_round_fills_its_scorecard_and_becomes_a_course(page):
    table = TablePage.practice(page, "?deals=1,2,3,4,5,6,7,8,9&rules=strict")
    for deal in range(1, 10):
        expect(table.subtitle).to_have_text(f"Hole {deal} · deal {deal}")
        table.press(leftmost_line(Position.deal(deal)))
        # The slip comes a frame after the last move, and no hole is finished unseen.
        expect(table.result.locator(".primary")).to_be_focused()
        page.keyboard.press("Enter")
    page.reload()
    expect(table.result).to_contain_text("Round finished")
    scores = [18, 7, 12, 5, 11, 14, 23, 18, 18, 126]
    expect(table.result.get_by_role("cell")).to_have_text(list(map(str, scores)))
    table.result.get_by_role("link", name="Make this a course").click()
    expect(page.locator("[name=deals]")).to_have_value(re.compile(r"\D+".join("123456789")))
    expect(page.locator("[name=rules][value=strict]")).to_be_checked()


def test_a_single_hole_is_filled_up_to_a_course(page):
    TablePage.practice(page, f"?deal={MAX_DEAL}&rules=queens").expect(Position.deal(MAX_DEAL))
    link, address = page.locator("#make-course"), re.compile(r"^/new\?deals=(.*)&rules=queens$")
    expect(link).to_have_attribute("href", address)
    deals = address.match(link.get_attribute("href"))[1].split(",")
    assert (deals[0], len(set(deals))) == (str(MAX_DEAL), 9)


def test_any_deal_and_rules_can_be_chosen_and_a_bad_number_is_explained(page):
    table = TablePage.practice(page, "")
    expect(page.locator("#reminder")).to_contain_text("Queens rules")
    table.button("New game").tap()
    field = page.get_by_label("Deal number")
    field.fill("1.5")
    table.button("Deal").tap()
    expect(page.get_by_role("alert")).to_have_text("“1.5” is not a whole number.")
    expect(field).to_have_value("1.5")
    field.fill("9007199254740993")
    page.get_by_label("Wrap").check()
    field.press("Enter")
    expect(table.subtitle).to_have_text("Deal 9007199254740993")
    expect(page.locator("#reminder")).to_contain_text("Wrap rules")
    table.expect(Position.deal(9007199254740993))


def test_a_bad_link_says_why_and_keeps_the_game(page):
    table = TablePage.practice(page)
    table.press("d4")
    for query, cause in [
        ("deal=0", "start at 1"),
        ("deals=1,2", "reads as 2"),
        ("deal=1&rules=<b>", "not “<b>”"),
        ("deal=1&line=1", "A 4 does not go on a 10"),
        ("deal=1&line=dx", "“x” is not a move"),
    ]:
        table.open(f"/practice/?{query}")
        expect(table.message).to_contain_text(cause)
        table.expect(ONE.after("d4"))


def test_statistics_count_each_hole_once_under_its_own_rules(page):
    table = TablePage.practice(page, "?deal=5&rules=strict")
    table.press(WIN)
    expect_figures(table, 1, 1, 1, -2, "-2.0")
    table.press("u")
    expect_figures(table, 0, 0, 0, "–", "–")
    table.press("r")
    page.reload()
    table.button("Try again").click()
    table.press(WIN)
    expect_figures(table, 2, 2, 2, -2, "-2.0")
    table.button("New deal").click()
    pick_up(table)
    expect_figures(table, 3, 2, 0, -2, "10.3")
    table.press("n")
    expect_figures(table, 3, 2, 0, -2, "10.3")
    table.open("/practice/?rules=wrap")
    expect_figures(table, 0, 0, 0, "–", "–")


def test_n_deals_again_but_asks_before_picking_up_a_begun_hand(new_page, server):
    table = TablePage.practice(new_page(server, service_workers="block", **DESKTOP))
    table.press("dn")
    expect(table.page.get_by_role("alertdialog")).to_contain_text("with a score of 35")
    table.page.keyboard.press("Enter")
    table.expect(ONE.after("d"))
    table.press("un")
    expect(table.subtitle).not_to_have_text("Deal 1")
    expect_figures(table, 0, 0, 0, "–", "–")


def test_trying_it_from_here_is_not_counted_and_loses_no_round(page):
    table = TablePage.practice(page, "?deals=1-9&rules=strict")
    table.press("d4")
    table.open(f"/practice/?deal=5&rules=strict&line={WIN[:-1]}")
    table.expect(Position.deal(5).after(WIN[:-1]))
    table.press(WIN[-1])
    table.button("Try again").click()
    table.expect(Position.deal(5).after(WIN[:-1]))
    expect_figures(table, 0, 0, 0, "–", "–")
    table.button("Menu and settings").click()
    table.button("Go back to your earlier game").click()
    expect(table.subtitle).to_have_text("Hole 1 · deal 1")
    table.expect(ONE.after("d4"))


def test_an_ended_hole_leads_to_its_review_when_online(page):
    table = TablePage.practice(page)
    table.press("d4du")
    pick_up(table)
    link = table.result.get_by_role("link", name="Review this hole")
    expect(link).to_have_attribute("href", "/review?deal=1&rules=strict&line=d4&peeked=1")
    page.context.set_offline(True)
    expect(link).to_have_count(0)
    page.context.set_offline(False)
    with page.expect_response(re.compile("/review")) as review:
        link.click()
    assert review.value.status == 200


def test_every_game_that_a_link_interrupts_is_kept(page):
    table = TablePage.practice(page, "?deal=1&rules=strict")
    table.press("d4")
    table.open("/practice/?deal=5&rules=strict").press("77")
    table.open("/practice/#deal=6&rules=strict").expect(Position.deal(6))
    table.button("Go back to it").click()
    table.expect(Position.deal(5).after("77"))
    for position in (ONE.after("d4"), Position.deal(5).after("77")):
        table.button("Menu and settings").click()
        table.button("Go back to your earlier game").click()
        table.expect(position)


def test_resetting_the_statistics_drops_the_hole_just_ended(page):
    table = TablePage.practice(page, "?deal=5&rules=strict")
    table.press(WIN)
    table.button("Menu and settings").click()
    for label in ("Statistics", "Reset statistics", "Reset"):
        table.button(label).click()
    expect_figures(table, 0, 0, 0, "–", "–")
    page.reload()
    table.button("Try again").click()
    expect_figures(table, 0, 0, 0, "–", "–")
    table.press(WIN)
    expect_figures(table, 1, 1, 1, -2, "-2.0")


@pytest.mark.parametrize("release", sorted(STORED.glob("*.json")), ids=lambda path: path.stem)
def test_what_a_release_kept_in_the_browser_opens_whole(page, release):
    page.goto("/offline/")
    page.evaluate("(kept) => Object.assign(localStorage, kept)", json.loads(release.read_text()))
    table = TablePage.practice(page, "")
    table.expect(ONE.after("d4"))
    expect(page.locator("#reminder")).to_contain_text("Strict rules")
    expect(page.locator("#lesson")).to_be_hidden()
    expect_figures(table, 1, 1, 1, -2, "-2.0")
    chosen = {"theme": "dark", "deck": "four", "hand": "left", "motion": "reduced"}
    nobodys = {"shelf": "par45.", "playing": ""}
    assert page.evaluate("({ ...document.documentElement.dataset })") == chosen | nobodys
    table.press("r")
    table.expect(ONE.after("d4d"))
    table.button("Menu and settings").click()
    table.button("Go back to your earlier game").click()
    expect(table.subtitle).to_have_text("Hole 2 · deal 6")
    expect(page.locator("#strip").get_by_role("cell").first).to_have_text("-2")
    table.expect(Position.deal(6).after("d"))


def test_a_double_tap_on_next_hole_does_nothing_to_the_next_hand(page):
    table = TablePage.practice(page, "?deals=5-13&rules=strict")
    table.press(WIN)
    table.settle()
    place = centre(table.button("Next hole"))
    # With time stopped, the second tap is quick however busy the machine.
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.touchscreen.tap(*place)
    page.touchscreen.tap(*centre(table.stock)[:1], place[1])
    expect(table.subtitle).to_have_text("Hole 2 · deal 6")
    table.expect(Position.deal(6))


def test_two_tabs_share_one_game(page):
    first = TablePage.practice(page)
    second = TablePage.practice(page.context.new_page(), "")
    second.press("d4")
    first.expect(ONE.after("d4"))


@pytest.mark.parametrize(
    "sabotage",
    [
        """Object.defineProperty(window, "localStorage", {
            get() { throw new DOMException("Denied", "SecurityError"); } })""",
        """for (let size = 2 ** 23, key = 0; size >= 1; ) {
            try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; } }""",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_there_is_a_notice_and_a_working_table(page, sabotage):
    page.add_init_script(sabotage)
    table = TablePage.practice(page, "?deal=5&rules=strict")
    expect(table.notice).to_contain_text("full or blocked")
    table.press(WIN)
    table.button("New deal").click()
    expect(table.stock).to_have_accessible_name("Stock, 16 left")
    expect_figures(table, 1, 1, 1, -2, "-2.0")


def test_a_damaged_save_gives_a_new_game(page):
    table = TablePage.practice(page)
    sound = page.evaluate("JSON.parse(localStorage['par45.practice'])")
    damage = [{"line": "1"}, {"deals": []}, {"rules": "x"}, {"scores": ["x"]}, {"version": 2}]
    for saved in [*(sound | change for change in damage), 7]:
        page.evaluate(
            """(saved) => ["practice", "statistics", "preferences"].forEach(
                (name) => localStorage.setItem(`par45.${name}`, JSON.stringify(saved)))""",
            saved,
        )
        page.reload()
        expect(table.message).to_contain_text("could not be read")
        expect(table.stock).to_have_accessible_name("Stock, 16 left")


def test_practice_works_over_plain_http(page, server):
    def relay(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace(address, server.url)))

    # Browsers trust loopback, so the server is given a name such as a home network would.
    address = "http://clubhouse.test"
    page.route(f"{address}/**", relay)
    table = TablePage(page).open(f"{address}/practice/?deal=1&rules=strict")
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    table.tap("d4")
    page.reload()
    table.expect(ONE.after("d4"))
