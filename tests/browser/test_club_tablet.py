"""Two members share a club's tablet through a sealed event."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import legibility
from tests.support.clubs import LiveClub
from tests.support.server import Script
from tests.support.table_page import TablePage, sign_in


@pytest.fixture
def shared(server, new_page):
    """The club, its event's code, and a page that its organiser has made a tablet."""
    club, page = LiveClub(server), new_page(server, reduced_motion="reduce")
    club.organiser.browser().submit(
        f"/clubs/{club.code}/roster", names="Alan\nBetty", confirmed="1"
    )
    event = club.event()
    page.clock.install()
    sign_in(page, club.organiser).goto(f"/clubs/{club.code}/members")
    page.get_by_role("link", name="Club tablet").click()
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Make this device a club tablet").click()
    expect_the_list(page)
    return club, event, page


def expect_the_list(page):
    expect(page.get_by_role("heading", name="Tap your name")).to_be_visible()


def sit_down(page, name, button="Play", large_print=False):
    page.get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name=f"Are you {name}?")).to_be_visible()
    if large_print:
        page.get_by_label("Large print").check()
    page.get_by_role("button", name="Yes, that’s me").click()
    page.get_by_role("button", name=button).click()
    return TablePage(page).ready()


def is_large(page):
    return page.locator("html").get_attribute("data-print") == "large"


def test_two_members_share_it_and_neither_sees_the_others_cards(server, shared):
    club, event, page = shared
    alan = sit_down(page, "Alan", large_print=True)
    alans_table = page.url
    alan.press("d")
    expect(alan.stock).to_have_accessible_name("Stock, 15 left")
    assert is_large(page)

    page.clock.fast_forward("01:40")
    page.keyboard.press("Shift")
    page.clock.fast_forward("01:40")
    expect(alan.stock).to_be_visible()
    page.clock.fast_forward("00:21")
    expect_the_list(page)
    assert not is_large(page)
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
    page.go_back()
    expect_the_list(page)
    page.goto(alans_table)
    expect_the_list(page)

    betty = sit_down(page, "Betty")
    expect(betty.stock).to_have_accessible_name("Stock, 16 left")
    assert not is_large(page)
    opening = "(path) => new Promise((done) => Object.assign(new WebSocket(`ws://${location.host}${path}`), { onclose: (e) => done(e.code), onmessage: (e) => done(e.data) }))"  # noqa: E501
    assert page.evaluate(opening, f"/ws/v1/rounds/{alans_table.rpartition('/')[2]}") == 4404
    assert {json.loads(text).get("seq", 0) for text in heard} == {0}

    # Eight holes by a script, to be quick.
    script = Script(server, None, club.organiser.post(f"/clubs/{club.code}/tablets")["token"])
    with script.table(page.url.rpartition("/")[2]) as table:
        table.play("f" * 8)
    page.reload()
    betty.ready().button("End hole").click()
    page.locator("#ask-yes").click()
    expect(page.get_by_role("heading", name="Betty went round in 315")).to_be_visible()
    expect(page.get_by_text("Played on the club tablet.")).to_be_visible()
    assert betty.violations() + legibility.faults(page) == []
    page.clock.fast_forward("00:31")
    expect_the_list(page)
    page.go_back()
    expect_the_list(page)

    alan = sit_down(page, "Alan", "Continue at hole 1")
    expect(alan.stock).to_have_accessible_name("Stock, 15 left")
    assert is_large(page)
    page.get_by_role("link", name="Back to the names").click()
    expect_the_list(page)
    page.go_back()
    expect_the_list(page)
    board = club.organiser.get(f"/events/{event}/leaderboard")
    assert [(row["player"]["name"], row["total"]) for row in board["rows"]] == [("Betty", 315)]


def test_ending_it_clears_the_table(server, new_page, shared):
    club, _event, page = shared
    sit_down(page, "Alan")
    office = sign_in(new_page(server), club.organiser)
    office.goto(f"/clubs/{club.code}/tablets")
    office.once("dialog", lambda question: question.accept())
    office.get_by_role("button", name="End", exact=True).click()
    expect(page.get_by_text("This device is not a club tablet now.")).to_be_visible()
