from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect


def test_a_friend_joins_by_the_link_and_their_round_appears_on_the_makers_page(server, new_page):
    maker, friend = new_page(server), new_page(server)
    maker.clock.install()
    maker.goto("/groups/new")
    maker.get_by_label("The group’s name").fill("The Lees")
    maker.get_by_label("Your name").fill("Ann")
    maker.get_by_role("button", name="Start the group").click()
    friend.goto(maker.get_by_label("The group’s link").input_value())
    friend.get_by_label("Your name").fill("Gran")
    friend.get_by_role("button", name="Join and play").click()
    friend.wait_for_url("**/rounds/*")
    maker.clock.fast_forward(11_000)
    row = maker.get_by_role("row", name="Gran On hole 1")
    expect(row.get_by_role("link", name="Watch")).to_be_visible()

    maker.goto(f"{(home := maker.url)}members")
    friend.clock.install()
    friend.goto(home)
    maker.on("dialog", lambda question: question.accept())
    maker.get_by_label("More for").last.click()
    maker.get_by_role("button", name="Remove").click()
    expect(maker.get_by_text("is out of the group")).to_be_visible()
    friend.clock.fast_forward(11_000)
    expect(friend.get_by_text("You were removed from this group")).to_be_visible()


def test_a_first_visit_gets_the_course_of_the_devices_own_date(server, new_page):
    # At any hour, one of these has another date than the server.
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 11 else "Etc/GMT+12"
    page = new_page(server, timezone_id=zone)
    page.goto("/")
    expect(page.locator(f'[data-day="{datetime.now(ZoneInfo(zone)).date()}"]')).to_be_visible()
