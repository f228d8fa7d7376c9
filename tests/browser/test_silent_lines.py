"""A page whose socket has gone silent says so, and catches up."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.clubs import LiveClub
from tests.support.relay import Relay
from tests.support.services import wait_until
from tests.support.table_page import TablePage, sign_in

COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"
COUNT_MESSAGES = """{
    globalThis.heard = 0;
    globalThis.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", () => heard++);
        }
    };
}"""


@pytest.fixture
def relay(server):
    with Relay(server) as running:
        yield running


@pytest.fixture
def page(new_page, relay):
    """Its clock moves only when the test says."""
    page = new_page(relay, service_workers="block")
    page.clock.install(time=datetime.now(UTC) - timedelta(minutes=1))
    page.clock.pause_at(datetime.now(UTC))
    return page


def board(page, server):
    page.goto(f"/c/{server.player().course()}")
    return page.locator("#board-state"), "Live"


def lobby(page, server):
    page.goto("/new?deals=1-9")
    page.get_by_role("button", name="Start together").click()
    return page.locator("#lobby-title"), "Nobody is here yet"


def big_screen(page, server):
    club = LiveClub(server)
    sign_in(page, club.organiser).goto(f"/events/{club.event()}/screen")
    return page.locator("#board-state"), "Live"


def table(page, server):
    return TablePage.join(page, server.player().course()).connection, "Connected"


def let_pass(page, seconds):
    for _ in range(seconds):
        page.clock.run_for(1000)


@pytest.mark.parametrize("visit", [board, lobby, big_screen, table])
def test_silence_is_noticed_within_30_seconds_and_at_once_on_return(page, relay, server, visit):
    light, well = visit(page, server)
    expect(light).to_have_text(well)
    for come_back, seconds in ((False, 30), (True, 2)):
        relay.stalled = True
        if come_back:
            page.evaluate(COME_BACK)
        page.clock.run_for(seconds * 1000)
        expect(light).to_have_text("Reconnecting…")
        relay.stalled = False
        wait_until(lambda: let_pass(page, 1) or light.inner_text() == well, "the line to mend")


def test_a_stalled_handshake_is_tried_again_and_the_board_catches_up(page, relay, server):
    relay.stalled = True
    light, _ = board(page, server)
    wait_until(lambda: page.evaluate("1") and relay.handshakes, "a handshake")
    ann = server.player("Latecomer")
    with ann.table(ann.start(page.url.rstrip("/").rpartition("/")[2])) as seat:
        seat.play("f")
    page.clock.run_for(15_000)
    expect(light).to_have_text("Reconnecting…")
    relay.stalled = False
    page.clock.run_for(1000)
    expect(light).to_have_text("Live")
    expect(page.get_by_role("row", name="Latecomer")).to_be_visible()


def test_a_quiet_line_that_is_sound_is_kept(page, relay, server):
    page.add_init_script(COUNT_MESSAGES)
    light, _ = board(page, server)
    sockets = 2  # the board's and the room's
    for beats in range(1, 5):
        wait_until(lambda n=beats: page.evaluate("heard") >= n * sockets, "the answers")
        page.clock.run_for(15_000)
    expect(light).to_have_text("Live")
    assert relay.handshakes == sockets


def test_a_lobby_whose_script_came_late_counts_down_from_five_at_most(page, server):
    lobby(page, server)
    page.locator("form.tee input[name=name]").fill("Ann")
    page.get_by_role("button", name="Join").click()
    expect(page.locator("#arrivals")).to_contain_text("Ann")
    page.clock.set_system_time(datetime.now(UTC) - timedelta(seconds=20))
    # Without leaving the page, whose clock is now behind.
    page.get_by_role("button", name="Start the countdown").evaluate(
        "({ form }) => fetch(form.action, { method: 'POST', body: new FormData(form) })"
    )
    expect(page.locator("#lobby-seconds")).to_have_text(re.compile("^[1-5]$"))
