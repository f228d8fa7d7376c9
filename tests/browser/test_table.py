"""The table itself: touch, drag, keyboard, screen readers and fit. Practice deals the cards."""

import re

import pytest
from playwright.sync_api import expect

from golfengine.game.position import Position
from tests.support.table_page import DESKTOP, WIN, TablePage, centre, glimpsing, name

ONE, FIVE = Position.deal(1), Position.deal(5)
DEAL_FIVE = "?deal=5&rules=strict"
MOVING = {"reduced_motion": "no-preference"}


@pytest.fixture
def practice(new_page, server):
    def open_table(query="?deal=1&rules=strict", **device):
        options = {"service_workers": "block", "reduced_motion": "reduce"} | device
        return TablePage.practice(new_page(server, **options), query)

    return open_table


def test_a_hole_is_played_by_touch_and_celebrated(practice):
    table = practice(DEAL_FIVE, **MOVING)
    with glimpsing(table.page, ".confetti"):
        table.tap(WIN)
    table.expect(FIVE.after(WIN))
    expect(table.result).to_contain_text("Table cleared!")
    expect(table.result).to_contain_text("You score -2, which is 7 better than par")
    expect(table.page.locator(".green")).to_be_visible()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_tapped_card_has_moved_in_the_first_frame_and_the_rest_follows(practice, motion):
    table = practice(DEAL_FIVE, reduced_motion=motion)
    table.settle()
    moved, score = table.end_card(7).evaluate("""async (button) => {
        const top = () => document.querySelector("[data-card='8C']").getBoundingClientRect().top;
        const before = top();
        button.click();
        await new Promise(requestAnimationFrame);
        return [top() - before, document.getElementById("score").textContent];
    }""")
    assert (moved > 10, score) == (True, "35")
    table.expect(FIVE.after("7"))


def test_taps_and_an_undo_within_one_frame_all_count(practice):
    table = practice(DEAL_FIVE, **MOVING)
    taps = [*(f"[data-column='{column}'] button" for column in "7714"), "#undo"]
    table.page.evaluate(
        "(all) => all.forEach((each) => document.querySelector(each).click())", taps
    )
    table.expect(FIVE.after("771"))


def test_a_hole_is_played_by_dragging(practice):
    table = practice(DEAL_FIVE, **DESKTOP)
    waste, stock = centre(table.waste), centre(table.stock)
    for move in WIN:
        if move == "d":
            table.page.mouse.click(*stock)
        else:
            table.drag(centre(table.end_card(move)), waste)
    table.expect(FIVE.after(WIN))


def test_a_hole_is_played_by_keyboard_alone(practice):
    table = practice(DEAL_FIVE, **DESKTOP)
    for key in ["ArrowRight", "ArrowLeft", "ArrowLeft", "Enter", "Enter"]:
        table.page.keyboard.press(key)
    table.expect(FIVE.after("77"))
    expect(table.end_card(7)).to_be_focused()
    table.press(WIN[2:])
    expect(table.button("New deal")).to_be_focused()
    table.page.keyboard.press("Enter")
    expect(table.stock).to_have_accessible_name("Stock, 16 left")
    expect(table.end_card(1)).to_be_focused()


def test_a_dragged_card_follows_the_pointer_and_can_be_put_back(practice):
    table = practice(DEAL_FIVE, **MOVING, **DESKTOP)
    table.settle()
    card = table.page.locator("[data-card='8C']")
    x, y = centre(card)
    table.page.mouse.move(x, y)
    table.page.mouse.down()
    table.page.mouse.move(x - 150, y + 90)
    assert centre(card) == pytest.approx((x - 150, y + 90), abs=1)
    table.page.mouse.move(x, y - 40)
    table.page.mouse.up()
    table.settle()
    assert centre(card) == pytest.approx((x, y), abs=1)
    table.expect(FIVE)


def test_overlapping_and_sliding_touches_are_all_taps(practice):
    table = practice(DEAL_FIVE)
    touch = table.page.context.new_cdp_session(table.page)

    def send(kind, *points):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    def finger(number, column, slide=0):
        x, y = centre(table.column(column))
        return {"id": number, "x": x, "y": y - slide}

    send("touchStart", finger(0, 7))
    send("touchMove", finger(0, 7, slide=20))
    send("touchEnd")
    send("touchStart", finger(0, 7))
    send("touchStart", finger(0, 7), finger(1, 1))
    send("touchEnd", finger(0, 7))
    send("touchEnd")
    table.expect(FIVE.after("771"))
    expect(table.page.locator(".run")).to_have_text("3in a row")
    expect(table.page.locator(".run")).to_be_visible()


def test_a_click_with_no_pointer_plays_as_a_screen_reader_would(practice):
    table = practice()
    table.stock.dispatch_event("click")
    table.page.get_by_role("button", name=re.compile("^7 of spades")).dispatch_event("click")
    table.expect(ONE.after("d4"))
    log = table.page.get_by_role("log")
    expect(log).to_contain_text("Turned 8 of hearts. 15 left.")
    expect(log).to_contain_text("Played 7 of spades. Uncovered 4 of clubs. Score 34.")


def test_covered_cards_can_be_read_with_the_arrows(practice):
    table = practice(**DESKTOP)
    table.page.keyboard.press("ArrowUp")
    for card in reversed(ONE.columns[0][:-1]):
        table.page.keyboard.press("ArrowUp")
        expect(table.page.locator(":focus")).to_have_accessible_name(f"{name(card)}, covered")
    for _ in range(5):
        table.page.keyboard.press("ArrowDown")
    expect(table.stock).to_be_focused()


def test_a_refused_card_says_why_and_changes_nothing(practice):
    table = practice()
    table.tap("1")
    expect(table.page.get_by_role("status").filter(has_text="does not go")).to_have_text(
        "A 4 does not go on a 10."
    )
    table.expect(ONE)
    table.tap("d")
    expect(table.message).to_be_empty()


def test_every_form_of_undo_and_redo(practice):
    table = practice(**DESKTOP)
    table.press("d4")
    for undo, redo in [("Control+z", "Control+y"), ("Meta+z", "Meta+Shift+Z")]:
        table.page.keyboard.press(undo)
        table.expect(ONE.after("d"))
        table.page.keyboard.press(redo)
        table.expect(ONE.after("d4"))
    table.button("Undo").click()
    # A clicked tool must leave Space to the stock.
    table.press("d")
    table.expect(ONE.after("dd"))
    expect(table.button("Redo")).to_be_disabled()


def test_a_held_space_turns_one_card(practice):
    table = practice(**DESKTOP)
    for _ in range(5):
        table.page.keyboard.down("Space")
    table.page.keyboard.up("Space")
    table.expect(ONE.after("d"))


def test_keys_are_listed_and_do_not_fire_in_a_field(practice):
    table = practice(**DESKTOP)
    table.page.keyboard.press("?")
    expect(table.page.get_by_role("dialog", name="Keyboard")).to_contain_text("Turn the stock")
    table.page.keyboard.press("Escape")
    table.button("New game").click()
    field = table.page.get_by_label("Deal number")
    field.press_sequentially("n 4h?")
    expect(field).to_have_value("n 4h?")
    table.page.keyboard.press("Escape")
    table.expect(ONE)
    expect(table.message).to_be_empty()


def test_a_hint_numbers_the_run_or_points_at_the_stock(practice):
    table = practice()
    table.press("h")
    expect(table.message).to_have_text("Nothing fits. Turn the stock.")
    table.press("d")
    table.button("Hint").tap()
    expect(table.message).to_have_text("Play column 4: 7 of spades.")

    table = practice(DEAL_FIVE)
    table.press("h")
    numbered = table.page.locator("[data-step]")
    expect(table.message).to_contain_text("in a row")
    length = numbered.count()
    expect(table.message).to_contain_text(f"{length} in a row")
    for played in range(length):
        expect(numbered).to_have_count(length - played)
        card = table.page.locator("[data-step='1']").get_attribute("data-card")
        table.page.get_by_role("button", name=re.compile(f"^{name(card)}")).tap()
    expect(table.page.locator("#score")).to_have_text(str(35 - length))
    expect(numbered).to_have_count(0)


def test_the_table_fits_every_screen_with_every_rank_in_view(practice):
    table = practice("?deals=1-9&rules=strict")
    measure = """async () => {
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        const box = (node) => node.getBoundingClientRect();
        const outside = [...document.querySelectorAll(".card, .tool, .talk, .bar > *")].filter(
            (node) => box(node).left < 0 || box(node).top < 0
                || box(node).right > innerWidth + 0.5 || box(node).bottom > innerHeight + 0.5);
        const covered = [...document.querySelectorAll(".covered")];
        const rank = (card) => box(card.querySelector(".rank"));
        const root = document.documentElement;
        return {
            outside: outside.map((node) => node.className),
            scrolls: root.scrollHeight > innerHeight || root.scrollWidth > innerWidth,
            hidden: covered.filter((card) => rank(card).bottom > box(card.nextSibling).top).length,
            covered: covered.length,
            smallest: Math.min(...covered.map((card) => rank(card).height)),
        };
    }"""

    def smallest_rank(width, height):
        table.page.set_viewport_size({"width": width, "height": height})
        found = table.page.evaluate(measure)
        smallest = found.pop("smallest")
        assert found == {"outside": [], "scrolls": False, "hidden": 0, "covered": 28}, width
        return smallest

    screens = [(320, 520), (640, 360), (844, 340), (768, 1024), (1280, 720), (360, 640)]
    usual = {screen: smallest_rank(*screen) for screen in screens}
    # Twelve pixels is the height of a capital in 17-pixel type.
    assert min(usual.values()) >= 12
    assert usual[768, 1024] > 1.75 * usual[360, 640]

    table.button("Menu and settings").tap()
    table.page.get_by_label("Large print").check()
    assert [screen for screen in screens[1:] if smallest_rank(*screen) <= usual[screen]] == []
    assert smallest_rank(360, 640) > 1.3 * usual[360, 640]


def test_settings_change_the_table_and_are_remembered(practice):
    table = practice(**MOVING)
    page = table.page
    colours = """new Set([...document.querySelectorAll(".face")]
        .map((face) => getComputedStyle(face).color)).size"""
    assert page.evaluate(colours) == 2
    assert centre(table.stock) > centre(table.waste)

    table.button("Menu and settings").tap()
    for label in ["Dark", "Four-colour deck", "Left-handed", "Reduce motion"]:
        page.get_by_label(label).check()
    table.open("/practice/")
    assert page.evaluate(colours) == 4
    assert centre(table.stock) < centre(table.waste)
    table.press("d4")
    assert page.evaluate("document.getAnimations().length") == 0
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize("control", ["#keys button", "#chooser input:not([type=radio])"])
def test_a_key_pressed_in_the_frame_in_which_a_dialog_closes_is_taken(practice, control):
    table = practice(**DESKTOP)
    table.page.locator(control).first.evaluate("""(control) => {
        const dialog = control.closest("dialog");
        dialog.showModal();
        control.focus();
        dialog.close();
        const space = { key: " ", bubbles: true, cancelable: true };
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", space));
    }""")
    table.expect(ONE.after("d"))


@pytest.mark.parametrize(("scheme", "device"), [("light", {}), ("dark", DESKTOP)])
def test_axe_finds_nothing_in_any_state(practice, scheme, device):
    table = practice("?deals=5-13&rules=strict", color_scheme=scheme, **device)
    assert table.violations() == []
    table.press("77h2")
    assert table.violations() == []
    for opener in ["End hole", "New game", "Menu and settings"]:
        table.button(opener).click()
        assert table.violations() == [], opener
        table.page.keyboard.press("Escape")
    for opener in ["Statistics", "Keyboard"]:
        table.button("Menu and settings").click()
        table.button(opener).click()
        assert table.violations() == [], opener
        table.page.keyboard.press("Escape")
    table.press(WIN[2:])
    expect(table.result).to_be_visible()
    assert table.violations() == []
    table.button("Next hole").click()
    assert table.violations() == []
    table.open("/practice/?deal=1")
    expect(table.notice).to_contain_text("earlier game")
    assert table.violations() == []


def test_the_example_in_the_guide_can_be_played(new_page, server):
    table = TablePage(new_page(server, service_workers="block")).open("/how-to-play/")
    says = table.page.locator("#example-says")
    expect(says).to_have_text("An 8 goes on a 9. Tap it.")
    table.end_card(2).tap()
    expect(says).to_have_text("A Jack does not go on a 9.")
    table.end_card(7).tap()
    expect(table.waste).to_have_accessible_name("Top card, 8 of clubs")
