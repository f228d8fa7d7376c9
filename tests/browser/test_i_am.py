"""One guest in three cookie jars, and a relative who cannot pass as her."""

import re

from playwright.sync_api import expect

from tests.support.server import Table

PHONE = {"viewport": {"width": 360, "height": 640}}


def joins(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join").click()


def asks(page, link):
    joins(page, link, "Gran")
    page.get_by_role("button", name="Yes, I am Gran").click()
    return page.locator("#number").inner_text()


def test_one_guest_in_three_browsers_has_one_row_and_one_streak(server, new_page):
    mum = server.player("Mum")
    group = mum.post("/groups", name="The Lees")
    link, home = f"/g/{group['invite']}", f"/groups/{group['code']}/"
    chat, safari, icon, cousin = (new_page(server, **PHONE) for _ in range(4))
    joins(chat, link, "Gran")
    chat.wait_for_url("**/rounds/*")
    chat.goto(home)

    # The request comes to the page that she has open, and the new device carries on by itself.
    chat.get_by_role("button", name=asks(safari, link), exact=True).click()
    safari.wait_for_url(f"**{home}")

    safari.goto("/account/")
    safari.get_by_role("button", name="Add a device").click()
    icon.goto(link)
    icon.get_by_role("link", name="Played here before?").click()
    icon.get_by_label("Code from your other device").fill(safari.locator("#code").inner_text())
    icon.get_by_role("button", name="Continue").click()
    icon.get_by_role("button", name="Continue as Gran").click()
    icon.wait_for_url(f"**{home}")

    asks(cousin, link)
    chat.get_by_role("button", name="No, keep it out").click()
    expect(cousin.get_by_role("heading", name="This device was not let in")).to_be_visible()
    assert cousin.request.get(home, max_redirects=0).status == 302

    icon.get_by_role("link", name="Continue at hole 1").click()
    icon.wait_for_url("**/rounds/*")
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in chat.context.cookies())
    path = "/ws/v1" + re.search(r"/rounds/\d+", icon.url)[0]
    with Table(server.socket(path, Cookie=cookies, Origin=server.url)) as table:
        table.play_holes(9, "queens")
    rows = mum.get(f"/groups/{group['code']}/table")["rows"]
    assert [(row["player"]["name"], row["played"]) for row in rows] == [("Gran", 1), ("Mum", 0)]
    for page in (chat, safari, icon):
        page.goto("/")
        expect(page.get_by_text("1-day streak")).to_be_visible()
