import re

from playwright.sync_api import expect

from tests.support.clubs import in_shell
from tests.support.reviews import QUICK_LINE
from tests.support.table_page import TablePage

LATE_ROUND = """
from datetime import UTC, datetime
from courses import cards
from players import links
from tests.support import builders as make
player = make.guest()
card = make.score(cards.start(make.course(), player), [5] * 9)
Scorecard.objects.filter(pk=card.pk).update(started=datetime(2026, 3, 1, 23, 30, tzinfo=UTC))
print(*make.login_cookie(player))
"""


def test_a_practice_hole_is_reviewed_and_its_worst_move_is_tried_again(new_page, server):
    page = new_page(server, service_workers="block")
    page.goto(f"/review?deal=1&rules=strict&line={QUICK_LINE}")
    expect(page.locator("#review:not([data-refresh])")).to_be_visible(timeout=120_000)
    assert TablePage(page).violations() == []
    expect(page.locator(".picture svg.face").first).to_be_visible()
    page.get_by_role("link", name="Try again").first.tap()
    page.get_by_role("button", name="Ace of clubs").tap()
    expect(page.locator("#says")).to_contain_text(re.compile(r"That costs about 3\.\d"))
    page.go_back()
    page.get_by_role("button", name="3 of spades").tap()
    expect(page.locator("#says")).to_contain_text("That is the best move.")
    assert TablePage(page).violations() == []
    expect(page.locator(".card[data-step]")).to_have_count(4)
    page.get_by_role("button", name="3 of spades").tap()
    expect(page.locator(".card[data-step]")).to_have_count(3)
    page.keyboard.press("Space")
    expect(page.locator(".unturned span:visible")).to_have_count(13)
    page.get_by_role("link", name="Back to the review").tap()
    page.get_by_role("link", name="Replay").tap()
    page.get_by_role("button", name="Next mistake").tap()
    expect(page.locator("#subtitle")).to_contain_text("Move 4 of 33")
    expect(page.locator("#reminder")).to_contain_text("The 3 of spades was better.")


def test_a_newcomer_is_guided_through_a_hole_and_goes_on_to_a_puzzle(new_page, server):
    page = new_page(server, service_workers="block")
    page.goto("/learn/")
    page.get_by_role("link", name="Your first hole").tap()
    expect(page.locator("#lesson")).to_contain_text("The top card is a 5")
    for key in "122":
        page.keyboard.press(key)
    expect(page.locator("#lesson")).to_contain_text("Nothing fits")
    for key in " 345 61177 653":
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="Play a round")).to_be_visible()
    expect(page.locator("#score")).to_have_text("-2")

    page.goto("/learn/")
    page.get_by_role("link", name="Today’s puzzle").tap()
    expect(page.locator("#says")).to_contain_text("Find the best move", timeout=120_000)
    page.locator(".spot-stock").tap()
    page.get_by_role("button", name="Share").tap()
    expect(page.locator("#share-text")).to_have_value(re.compile(r"puzzle for .*/learn/daily/\d+$"))


def test_charts_date_a_round_in_the_devices_zone_as_history_does(new_page, server):
    name, value = in_shell(server, LATE_ROUND).split()[-2:]
    page = new_page(server, timezone_id="Asia/Tokyo", locale="en-GB", service_workers="block")
    page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
    page.goto("/history/")
    expect(page.locator("main time").first).to_contain_text("2 Mar")
    page.goto("/history/statistics")
    chart = page.locator("svg.chart").first
    expect(chart.locator("text").filter(has_text="Mar").first).to_have_text("2 Mar 2026")
    expect(chart.locator("title")).to_have_text("2 Mar 2026: 45")
