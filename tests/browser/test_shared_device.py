"""Several players on one browser: what it keeps stays with its owner."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.clubs import in_shell
from tests.support.server import ROOT
from tests.support.table_page import TablePage


@pytest.fixture
def course(server):
    return server.player("Maker").course()


def arrive(page, course, name):
    """As someone new to this device."""
    page.goto("/switch")
    page.get_by_role("button", name="Someone new").click()
    return give_name(page, course, name)


def give_name(page, course, name):
    page.goto(f"/c/{course}")
    page.locator("form.tee input[name=name]").fill(name)
    page.get_by_role("button", name="Play", exact=True).click()
    return TablePage(page).ready()


def switch_to(page, name, then="/"):
    page.goto(f"/switch?next={then}")
    page.get_by_role("button", name=name).click()
    page.wait_for_url(f"**{then}")


def stock(table, left):
    expect(table.stock).to_have_accessible_name(f"Stock, {left} left")


def look(page):
    return page.evaluate("({ theme, print } = document.documentElement.dataset, [theme, print])")


def test_what_a_release_stored_is_the_first_players_and_stays_hers_offline(
    server, new_page, course
):
    page = new_page(server)
    page.goto("/about")
    stored = json.loads((ROOT / "tests/data/releases/browser/0.1.json").read_text())
    page.evaluate("(kept) => Object.assign(localStorage, kept)", stored)
    give_name(page, course, "Ann")
    assert look(page) == ["dark", None]

    page.goto("/switch")
    page.get_by_role("button", name="Someone new").click()
    page.get_by_label("Large print").check()
    TablePage.practice(page, "#deal=7&rules=strict").press("ddd")
    give_name(page, course, "Bob")
    assert look(page) == [None, "large"]

    # Straight to a page that is the same for everyone.
    switch_to(page, "Ann", "/practice/")
    table = TablePage(page).ready()
    stock(table, 15)
    expect(table.subtitle).to_have_text("Deal 1")
    assert look(page) == ["dark", None]
    assert page.evaluate("localStorage['par45.statistics']") == stored["par45.statistics"]

    switch_to(page, "Bob")
    page.evaluate("navigator.serviceWorker.ready")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.context.set_offline(True)
    stock(table.open("/practice/"), 13)
    assert look(page) == [None, "large"]


def test_a_practice_table_left_open_becomes_the_next_players(server, new_page, course):
    page = new_page(server)
    give_name(page, course, "Ann")
    left_open = TablePage.practice(page.context.new_page())
    left_open.press("dd")
    stock(left_open, 14)
    arrive(page, course, "Bob")
    stock(left_open, 16)
    switch_to(page, "Ann")
    expect(left_open.notice).to_contain_text("Ann")
    stock(left_open, 14)


def test_unsent_plays_wait_for_their_player_and_the_table_says_who_is_playing(
    server, new_page, course
):
    page = new_page(server)
    line = {"cut": False}

    def relay(socket):
        to_server = socket.connect_to_server()
        socket.on_message(lambda message: line["cut"] or to_server.send(message))

    page.route_web_socket("**/ws/v1/rounds/*", relay)
    anns = give_name(page, course, "Ann")
    round_id = page.url.rpartition("/")[2]

    def stored():
        return in_shell(server, f"print(Scorecard.objects.get(pk={round_id}).log)")

    anns.press("d")
    stock(anns, 15)
    expect(anns.waste).to_have_accessible_name("Top card, 8 of hearts")
    line["cut"] = True
    anns.press("4")
    expect(anns.connection).to_have_text("Saving…")

    other = page.context.new_page()
    arrive(other, course, "Bob")
    expect(anns.notice).to_contain_text("Bob")
    line["cut"] = False
    anns.press("d")
    expect(anns.message).to_contain_text("This round waits for its player.")
    assert stored() == "d"

    switch_to(other, "Ann")
    expect(anns.connection).to_have_text("Connected")
    page.wait_for_function(f"() => !localStorage['par45.outbox.{round_id}']")
    assert stored() == "d4"
    expect(anns.notice).to_be_empty()


def test_a_guests_things_follow_them_into_an_account(server, new_page, course):
    page, account = new_page(server), server.player("Ann", account=True)
    give_name(page, course, "Annie")
    TablePage.practice(page).press("dd")
    page.goto("/about")
    in_shell(
        server,
        "from identity import changes;"
        f"guest = Player.objects.get(pk={page.locator('body').get_attribute('data-viewer')});"
        f"changes.merge(guest, Player.objects.get(pk={account.id}))",
    )
    page.reload()
    assert page.evaluate("document.documentElement.dataset.playing") == "Ann"
    stock(TablePage(page).open("/practice/"), 14)


@pytest.mark.parametrize(("leaver", "stayer"), [("Ann", "Bob"), ("Bob", "Ann")])
def test_deleting_a_player_empties_their_shelf_alone(server, new_page, course, leaver, stayer):
    page = new_page(server)
    give_name(page, course, "Ann")
    TablePage.practice(page).press("dd")
    arrive(page, course, "Bob")
    TablePage.practice(page).press("dd")
    switch_to(page, leaver, "/account/delete")
    shelf = page.evaluate("document.documentElement.dataset.shelf")
    assert page.evaluate(f"localStorage['{shelf}practice']")
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("personal data are deleted")).to_be_visible()
    assert page.evaluate(f"localStorage['{shelf}practice']") is None
    switch_to(page, stayer, "/practice/")
    stock(TablePage(page).ready(), 14)
