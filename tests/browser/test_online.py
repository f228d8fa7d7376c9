"""A round played against the real server, over a line that the test can hold up and cut."""

import json
import re
import signal
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from golfengine.game.position import Position
from tests.support.line import Line, stop_time
from tests.support.services import wait_until
from tests.support.table_page import DESKTOP, WIN, TablePage, centre

ONE, FIVE, SIX = Position.deal(1), Position.deal(5), Position.deal(6)
KEPT_MOVES = "Object.keys(localStorage).find((key) => key.includes('outbox'))"


@pytest.fixture
def sit(new_page, server):
    def sit_down(deals="1-9", device=None, **terms):
        options = {"service_workers": "block", "reduced_motion": "reduce"} | (device or {})
        page = new_page(server, **options)
        line = Line(page)
        return TablePage.join(page, server.player().course(deals, **terms)), line

    return sit_down


def second_tab(table):
    return TablePage(table.page.context.new_page()).open(table.page.url)


def test_a_hole_is_played_scored_and_resumed(sit):
    table, line = sit("5-13")
    expect(table.connection).to_have_text("Connected")
    table.tap(WIN)
    expect(table.result).to_contain_text("Table cleared!")
    expect(table.result.get_by_role("cell").first).to_have_text("-2")
    table.button("Next hole").tap()
    expect(table.message).to_have_text("Hole 1 scored -2. On to hole 2.")
    assert [answer["seq"] for answer in line.heard] == list(range(len(WIN) + 2))
    table.page.reload()
    table.expect(SIX)
    expect(table.page.locator("#strip").get_by_role("cell").first).to_have_text("-2")


def test_plays_undo_and_redo_show_before_the_server_has_answered(sit):
    table, line = sit("5-13", undo="fair")
    line.down = False
    table.tap("7714")
    table.expect(FIVE.after("7714"))
    table.press("uur2")
    table.expect(FIVE.after("771"))
    expect(table.message).to_have_text("A Jack does not go on an 8.")
    line.wait_for_seq(7)
    line.release()
    expect(table.connection).to_have_text("Connected")
    table.expect(FIVE.after("771"))
    assert line.heard[-1]["waste"] == "8H"


def test_a_tap_made_while_the_stock_is_turning_is_not_lost(sit):
    table, line = sit()
    line.down = False
    table.tap("d4")
    table.expect(ONE)
    line.release()
    table.expect(ONE.after("d4"))


def test_undo_after_a_reload_follows_the_policy(sit):
    table, line = sit(undo="fair")
    table.press("d4")
    line.wait_for_seq(2)
    table.page.reload()
    table.ready().press("uu")
    expect(table.message).to_have_text("A stock turn cannot be undone in this round.")
    table.expect(ONE.after("d"))


def test_a_course_can_have_no_undo_and_no_hints(sit):
    table, _ = sit(undo="none", hints=False)
    expect(table.page.get_by_role("button", name=re.compile("Undo|Redo|Hint"))).to_have_count(0)
    table.press("h")
    expect(table.message).to_have_text("Hints are off in this round.")
    # A newcomer is told what would fit, and nothing says whether or where it lies.
    table.button("Menu and settings").click()
    table.page.get_by_label("Mark cards that fit not in this round").check()
    table.page.keyboard.press("Escape")
    expect(table.page.locator("#lesson")).to_contain_text("ends in 9 or Jack. None?")
    table.stock.click()
    expect(table.page.locator("#lesson")).to_contain_text("ends in 7 or 9. None?")
    expect(table.page.locator(".fits")).to_have_count(0)
    table.press("4u")
    expect(table.message).to_have_text("This round has no undo.")
    table.expect(ONE.after("d4"))


def test_a_turn_that_cannot_be_undone_is_shown_for_250_ms_before_the_next(sit):
    table, line = sit(undo="fair")
    stop_time(table.page)
    line.down = False
    table.tap("dd")
    line.release()
    table.expect(ONE.after("d"))
    table.page.clock.run_for(249)
    table.tap("d")
    table.page.clock.run_for(50)
    assert len(line.sent) == 1
    table.tap("d")
    table.expect(ONE.after("dd"))


@pytest.mark.parametrize("how", ["double tap", "held Enter"])
def test_next_hole_finishes_one_hole(sit, how):
    table, line = sit("5-13")
    table.press(WIN)
    line.wait_for_seq(len(WIN))
    table.settle()
    place = centre(table.button("Next hole"))
    stop_time(table.page)

    def again():
        if how == "double tap":
            table.page.touchscreen.tap(*place)
        else:
            table.page.keyboard.down("Enter")

    # Once before the server has answered, and again when the next hole is under the finger.
    line.down = False
    again()
    again()
    line.release()
    table.expect(SIX)
    again()
    table.press("h")
    expect(table.message).to_contain_text(re.compile("in a row|Play|Turn"))
    assert [sent["action"] for sent in line.sent[len(WIN) :]] == ["finish"]


def test_picking_up_asks_first_and_the_ninth_hole_leads_to_the_card(sit):
    table, line = sit(device=DESKTOP)
    table.button("End hole").focus()
    for _ in range(4):
        table.page.keyboard.down("Enter")
    table.page.keyboard.up("Enter")
    expect(table.page.get_by_role("alertdialog")).to_contain_text("scores 35")
    table.button("Keep playing").click()
    assert line.sent == []

    address = table.page.url
    for hole in range(1, 10):
        expect(table.subtitle).to_have_text(f"Hole {hole}")
        table.button("End hole").press("Enter")
        table.button("End it and score 35").press("Enter")
    table.page.wait_for_url(lambda url: url != address)
    expect(table.page.locator("main")).to_contain_text("315")


def test_a_stale_tabs_queued_moves_are_dropped_and_it_says_so(sit):
    stale, line = sit("5-13")
    other = second_tab(stale)
    other.press("d")
    other.expect(FIVE.after("d"))
    line.down = False
    stale.press("77")
    stale.expect(FIVE.after("77"))
    line.wait(lambda: len(line.heard) == 3)
    line.release()
    expect(stale.message).to_contain_text("caught up")
    stale.expect(FIVE.after("d"))
    assert [answer["code"] for answer in line.heard[1:]] == ["out_of_step"] * 2
    stale.press("d")
    stale.expect(FIVE.after("dd"))


def test_moves_queued_offline_are_dropped_if_the_round_moved_on(sit, new_page, server):
    stale, line = sit("5-13")
    line.up = False
    stale.press("77")
    phone = new_page(server, storage_state={"cookies": stale.page.context.cookies()})
    other = TablePage(phone).open(stale.page.url)
    other.press("ddd")
    other.expect(FIVE.after("ddd"))
    line.cut()
    expect(stale.message).to_contain_text("caught up")
    stale.expect(FIVE.after("ddd"))


def test_a_tab_catches_up_when_it_is_looked_at_again(sit):
    idle, _ = sit()
    other = second_tab(idle)
    other.press("dd")
    other.expect(ONE.after("dd"))
    idle.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    idle.expect(ONE.after("dd"))
    expect(idle.message).to_contain_text("caught up")


@pytest.mark.parametrize("lost", ["up", "down"], ids=["before storing", "after storing"])
def test_moves_are_applied_once_when_the_socket_drops(sit, lost):
    table, line = sit("5-13")
    setattr(line, lost, False)
    table.press("7714d")
    line.wait(lambda: len(line.sent) == 5 and len(line.heard) == (1 if lost == "up" else 6))
    line.cut()
    table.expect(FIVE.after("7714d"))
    expect(table.message).to_be_empty()
    table.press("u")
    line.wait_for_seq(6)
    table.expect(FIVE.after("7714"))


@pytest.mark.parametrize("lost", ["up", "down"], ids=["before storing", "after storing"])
def test_unconfirmed_moves_outlast_the_page_and_are_applied_once(sit, lost):
    table, line = sit("5-13")
    address = table.page.url
    setattr(line, lost, False)
    table.press("7714d")
    line.wait(lambda: len(line.sent) == 5 and len(line.heard) == (1 if lost == "up" else 6))
    table.page.get_by_role("link", name="Leaders").click()
    expect(table.stock).to_be_hidden()
    line.up, line.down, line.held = True, True, []
    table.open(address)
    line.wait(lambda: table.page.evaluate(f"{KEPT_MOVES} === undefined"))
    table.expect(FIVE.after("7714d"))
    expect(table.message).to_be_empty()
    assert line.heard[-1]["seq"] == 5


@pytest.mark.parametrize("moves_offline", [False, True])
def test_plays_made_offline_in_a_closed_tab_are_sent_by_another_or_it_says_so(
    new_page, server, moves_offline
):
    page = new_page(server, service_workers="block")
    closed = TablePage.join(page, server.player().course("5-13"))
    other = second_tab(closed)
    page.context.set_offline(True)
    for table in (closed, other):
        expect(table.connection).to_have_text("Offline")
    closed.press("7714")
    closed.expect(FIVE.after("7714"))
    page.close()
    wait_until(lambda: '"seq":4' in other.page.evaluate(f"localStorage[{KEPT_MOVES}] ?? ''"), "it")
    other.press("d" * moves_offline)
    other.page.context.set_offline(False)
    expect(other.message).to_contain_text("could not be used" if moves_offline else "caught up")
    other.page.wait_for_function(f"() => {KEPT_MOVES} === undefined")
    line = "d" if moves_offline else "7714"
    other.expect(FIVE.after(line))
    other.press("d")
    other.expect(FIVE.after(f"{line}d"))


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_key_pressed_twice_on_next_hole_makes_no_move_on_the_next(sit, key):
    # On deal 9 the first column's end card fits, so Enter would play it.
    table, line = sit("5,9,31-37")
    table.press(WIN)
    line.wait_for_seq(len(WIN))
    table.settle()
    stop_time(table.page)
    table.page.keyboard.press(key)
    table.expect(Position.deal(9))
    table.page.keyboard.press(key)
    table.press("h")
    expect(table.message).to_contain_text(re.compile("in a row|Play|Turn"))
    assert [sent["action"] for sent in line.sent[len(WIN) :]] == ["finish"]
    table.page.keyboard.press(key)
    line.wait_for_seq(len(WIN) + 2)


def test_a_card_that_has_set_off_goes_back_if_the_play_before_it_is_dropped(sit):
    table, line = sit("5-13")
    stop_time(table.page)
    line.up = False
    table.tap("771")
    line.wait(lambda: len(line.sent) == 3)
    dropped = {"type": "refused", "code": "out_of_step", "state": line.heard[0]}
    line.ends[0].send(json.dumps(dropped))
    expect(table.message).to_contain_text("Some moves could not be used")
    table.page.clock.run_for(50)
    table.expect(FIVE)


def test_a_socket_that_goes_silent_is_replaced(sit):
    table, line = sit()
    stop_time(table.page)
    line.up = line.heartbeats = False
    table.press("d")
    table.page.clock.run_for(2000)
    expect(table.connection).to_have_text("Saving…")
    line.wait(lambda: line.sent)
    line.up = True
    table.page.clock.run_for(7000)
    table.expect(ONE.after("d"))
    assert line.connections == 2


@pytest.mark.parametrize("code", ["retry", "rate_limited"])
def test_moves_that_the_server_could_not_take_are_sent_again(sit, code):
    table, line = sit("5-13")
    stop_time(table.page)
    refusal = {"type": "refused", "code": code, "message": "Later.", "state": line.heard[0]}
    line.intercept = lambda _: refusal if len(line.sent) == 1 else None
    table.page.evaluate("""[7, 7, 1].forEach((key) =>
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))""")
    expect(table.notice).to_contain_text("Your moves are kept")
    line.wait(lambda: len(line.heard) == 3)
    table.press("4")
    table.page.clock.run_for(1000)
    line.wait_for_seq(4)
    expect(table.notice).to_be_empty()
    table.expect(FIVE.after("7714"))
    assert [sent["seq"] for sent in line.sent] == [1, 2, 3, 1, 2, 3, 4]


def test_each_reason_for_closing_the_socket_is_explained(sit):
    table, line = sit()
    stop_time(table.page)
    line.cut(4401)
    line.wait(lambda: table.page.clock.run_for(100) or len(line.heard) == 2)
    expect(table.connection).to_have_text("Connected")

    line.cut(4429)
    expect(table.notice).to_contain_text("Too many")
    table.page.clock.run_for(10_000)
    assert line.connections == 2
    table.page.clock.run_for(5_000)
    expect(table.connection).to_have_text("Connected")

    line.cut(4404)
    expect(table.notice).to_contain_text("no longer yours")
    table.press("d")
    expect(table.message).to_contain_text("no longer yours")
    table.page.clock.run_for(60_000)
    assert line.connections == 3


def test_a_lost_login_offers_to_sign_in(sit):
    table, line = sit()
    table.page.context.clear_cookies()
    line.cut(4401)
    expect(table.connection).to_have_text("Signed out")
    table.notice.get_by_role("link", name="Sign in").click()
    expect(table.page).to_have_url(re.compile("/signin"))


def test_a_restarted_server_resumes_the_hand_with_the_plays_made_meanwhile(new_page, own_server):
    page = new_page(own_server, service_workers="block")
    table = TablePage.join(page, own_server.player().course("5-13"))
    table.press("77")
    own_server.stop(signal.SIGKILL)
    expect(table.connection).to_have_text("Reconnecting…")
    expect(table.notice.get_by_role("link", name="Practice")).to_be_visible()
    table.press("14d")
    table.expect(FIVE.after("7714"))
    own_server.start()
    table.expect(FIVE.after("7714d"))
    expect(table.connection).to_have_text("Connected")
    page.reload()
    table.expect(FIVE.after("7714d"))


def test_offline_a_round_says_so_and_offers_practice(new_page, server):
    page = new_page(server, service_workers="block")
    table = TablePage.join(page, server.player().course())
    page.context.set_offline(True)
    expect(table.connection).to_have_text("Offline")
    expect(table.notice).to_contain_text("You are offline")
    expect(table.notice.get_by_role("link", name="Practice")).to_have_attribute(
        "href", "/practice/"
    )
    assert table.violations() == []
    page.context.set_offline(False)
    expect(table.connection).to_have_text("Connected")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_countdown_keeps_the_servers_time_and_looks_again_at_zero(new_page, server, scheme):
    page = new_page(server, service_workers="block", color_scheme=scheme)
    now = datetime.now(UTC)
    page.clock.install(time=now + timedelta(days=3))
    line = Line(page)

    def close_at(minutes):
        closes = (now + timedelta(minutes=minutes)).isoformat()
        line.edit = lambda answer: answer | {"closes": closes}

    close_at(20)
    table = TablePage.join(page, server.player().course())
    timer = page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^(20|1[6-9]):\d\d left"))
    page.clock.fast_forward("15:30")
    expect(table.message).to_contain_text("Play closes in")
    assert table.violations() == []

    close_at(40)
    page.clock.fast_forward("05:00")
    expect(timer).to_have_text(re.compile(r"^1\d:\d\d left"))
    expect(table.result).to_be_hidden()

    page.clock.fast_forward("20:00")
    expect(table.result).to_contain_text("This round has ended")
    expect(table.result.get_by_role("link", name="See your scorecard")).to_be_visible()
    assert table.violations() == []
    table.page.keyboard.press("4")
    expect(table.message).to_have_text("Play has closed.")
    assert line.sent == []
