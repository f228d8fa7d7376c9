"""The moves that the table makes for a player, and those that it must leave to them."""

import random

import pytest
from playwright.sync_api import expect

from common import people
from golfengine.game.position import DRAW, Position
from golfengine.game.rules import Rules
from tests.support.table_page import WIN, TablePage

FIVE = Position.deal(5)
SETTING = "localStorage.setItem('par45.preferences', '{\"turn\": \"on\"}')"
PLAY_OUT = """(games) => {
    const from = (name) => modules[`play/engine/${name}.js`];
    const [{ Hand }, { settledMove }] = ["hand", "settled"].map(from);
    return games.map(([deal, rules, line, hints]) => {
        let hand = Hand.deal(deal, rules).after(line);
        const isOut = (card) => !hand.stock.slice(16 - hand.position.stock).includes(card);
        for (let move; (move = settledMove(hand.position, rules, { hints, isOut })); )
            hand = hand.after(move === "draw" ? "d" : `${move}`);
        return hand.line.slice(line.length);
    });
}"""


@pytest.fixture
def page(new_page, server):
    page = new_page(server, service_workers="block", reduced_motion="reduce")
    page.clock.install()
    return page


def moves(position):
    if position.over:
        return []
    return [*map(str, position.playable), *DRAW * bool(position.stock)]


def best(position):
    return min((best(position.after(move)) for move in moves(position)), default=position.score)


def test_playing_out_scores_as_well_as_anyone_could_who_saw_the_stock(page):
    chance, games = random.Random(1), []
    for deal in range(1, 301):
        rules = chance.choice(list(Rules))
        position, line = Position.deal(deal, rules), ""
        while open_ := moves(position):
            games.append((str(deal), rules.value, line, deal % 2 == 0))
            line += chance.choice(open_[:-1] or open_)
            position = position.after(line[-1])
    TablePage.practice(page)
    played = zip(games, page.evaluate(PLAY_OUT, games), strict=True)
    endings = [(game, rest) for game, rest in played if rest]
    assert len(endings) > 300
    for (deal, rules, line, _), rest in endings:
        before = Position.deal(int(deal), Rules(rules)).after(line)
        assert before.after(rest).over
        assert before.after(rest).score == best(before), (deal, rules, line)


def test_one_tap_plays_out_a_last_run_where_hints_are_allowed(page, server):
    table = TablePage.join(page, server.player().course("5-13", hints=False, undo="free"))
    expect(table.button("Play out the rest")).to_be_hidden()
    table.press(WIN[:-4])
    table.expect(FIVE.after(WIN[:-4]))
    # It could be cleared from here, but in a round without hints that is the player's to see.
    expect(table.button("Play out the rest")).to_be_hidden()
    table.open(f"/practice/#deal=5&rules=strict&line={WIN[:-4]}")
    table.button("Play out the rest").tap()
    expect(table.result).to_contain_text("Table cleared!")


def test_the_setting_turns_the_stock_until_a_card_fits_and_never_over_an_undo(page):
    page.add_init_script(SETTING)
    table = TablePage.practice(page, "#deal=5&rules=strict")
    table.press("7714")
    table.expect(FIVE.after("7714dd"))
    page.clock.run_for(3000)
    table.expect(FIVE.after("7714dd"))
    table.press("u")
    page.clock.run_for(3000)
    table.expect(FIVE.after("7714d"))


@pytest.mark.parametrize("terms", [{"hints": False, "undo": "free"}, {"undo": "fair"}])
def test_the_setting_waits_without_hints_or_while_another_card_could_be_tried(page, server, terms):
    page.add_init_script(SETTING)
    table = TablePage.join(page, server.player().course("5-13", **terms))
    table.press("7714")
    table.expect(FIVE.after("7714"))
    page.clock.run_for(3000)
    table.expect(FIVE.after("7714"))
    table.press("d")
    table.expect(FIVE.after("7714dd" if terms.get("hints", True) else "7714d"))


def test_a_refused_form_shows_its_error_on_a_phone(page):
    page.goto("/new")
    page.get_by_text("Options").tap()
    page.locator("[name=deals]").fill("1 2 3")
    page.get_by_role("button", name="Make the course").tap()
    expect(page.locator(".errorlist")).to_be_in_viewport(ratio=1)


def test_a_board_draws_the_badge_that_a_page_does(page, server):
    ann = server.player("Ann")
    ann.start(code := ann.course())
    page.goto(f"/c/{code}")
    drawn = page.locator("#board .badge").evaluate("(badge) => badge.outerHTML")
    assert drawn == people.badge(ann.id)

    # As on a closed board, after a merge.
    def merged(route):
        sent = route.fetch().text()
        body = sent.replace('"people": {}', f'"people": {{"{ann.id}": {ann.id + 1}}}')
        route.fulfill(content_type="text/html", body=body)

    page.route(f"**/c/{code}", merged)
    page.reload()
    drawn = page.locator("#board .badge").evaluate("(badge) => badge.outerHTML")
    assert drawn == people.badge(ann.id + 1)
