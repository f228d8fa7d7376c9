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
    friend.get_by_role("button", name="Join").click()
    friend.get_by_role("button", name="Play").click()
    friend.wait_for_url("**/rounds/*")
    maker.clock.fast_forward(11_000)
    row = maker.get_by_role("row", name="Gran On hole 1")
    expect(row.get_by_role("link", name="Watch")).to_be_visible()
