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
    again = page.get_by_role("link", name="Try again").first
    expect(again).to_be_visible(timeout=120_000)
    assert TablePage(page).violations() == []
    again.tap()
    page.get_by_role("button", name="Ace of clubs").tap()
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"That costs about 3\.\d"))
    page.get_by_role("button", name="3 of spades").tap()
    expect(page.get_by_role("heading")).to_have_text("You found it")
    page.get_by_role("link", name="Back to the review").tap()
    page.get_by_role("link", name="Replay").tap()
    page.get_by_role("button", name="Next mistake").tap()
    expect(page.locator("#subtitle")).to_contain_text("Move 4 of 33")
    expect(page.locator("#reminder")).to_contain_text("The 3 of spades was better.")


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
