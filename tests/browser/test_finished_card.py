"""What a finished card hands to the share sheet, and what reaches it while it stays open."""

import re

from playwright.sync_api import expect

from tests.support.server import PASSWORD


def pick_up_every_hole(player, code):
    round_id = player.start(code)
    with player.table(round_id) as table:
        table.play("f" * 9)
    return round_id


def open_card(page, player, round_id):
    page.goto(f"/signin?next=/rounds/{round_id}/card")
    page.get_by_label("Username").fill(player.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def test_the_share_sheet_is_handed_the_result_as_it_stands_and_a_rematch_arrives(server, new_page):
    ann, bob = server.player("Ann", account=True), server.player("Bob")
    code = ann.course(name="Boxing <Day>")
    with ann.table(round_id := ann.start(code)) as table:
        table.play_holes()
    page = new_page(server)
    page.add_init_script("navigator.share = async (data) => { window.handed = data; };")
    open_card(page, ann, round_id)
    expect(page.get_by_text("1st of 1 so far")).to_be_visible()

    pick_up_every_hole(bob, code)
    expect(page.locator("#result")).to_contain_text("1st of 2 so far")
    page.get_by_role("button", name="Share", exact=True).tap()
    assert page.wait_for_function("() => window.handed").json_value() == {
        "text": "Par 45 · \u2068Boxing <Day>\u2069\n"
        "I went round in 126.\n"
        "⬜🟨🟨🟩🟨⬜⬜⬜⬜\n"
        "1st of 2 so far. A run of 9 cards.\n"
        f"Can you beat it? {server.url}/c/{code}"
    }

    rematch = bob.post(f"/courses/{code}/rematch")["code"]
    expect(page.get_by_text("Bob wants a rematch.")).to_be_visible()
    page.get_by_role("button", name="Play the rematch").tap()
    page.wait_for_url(re.compile(r"/rounds/\d+$"))
    assert ann.get("/me/rounds")["rounds"][0]["course"] == rematch
