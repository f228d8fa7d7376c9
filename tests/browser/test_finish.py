"""From a group's link, through three holes, to its table and the chat."""

from playwright.sync_api import expect

from tests.support.table_page import TablePage


def end_hole(table, hole):
    expect(table.subtitle).to_have_text(f"Hole {hole}")
    table.settle()
    table.button("End hole").tap()
    table.page.locator("#ask-yes").tap()


def test_the_third_hole_leads_to_the_groups_table_which_can_be_shared(server, new_page):
    group = server.player("Ann").post("/groups", name="The Lees", holes=3)
    page = new_page(server, service_workers="block", reduced_motion="reduce")
    page.add_init_script("handed = []; navigator.share = async ({ text }) => handed.push(text)")
    page.goto(link := f"{server.url}/g/{group['invite']}")
    page.get_by_label("Your name").fill("Gran")
    page.get_by_role("button", name="Join and play").tap()
    table = TablePage(page).ready()
    expect(page.locator("#countdown")).to_be_hidden()
    for hole in (1, 2, 3):
        end_hole(table, hole)

    expect(page.locator(".arriving tr.mine")).to_contain_text("Gran")
    expect(page.locator(".arriving tr.mine")).to_be_in_viewport(ratio=1)
    expect(page.locator(".arriving")).to_contain_text("Ann")
    assert table.violations() == []
    page.get_by_role("button", name="Share").tap()
    shared = page.wait_for_function("() => handed.shift()").json_value()
    assert "🥇 \u2068Gran\u2069 105" in shared
    assert "/g/" not in shared
    page.get_by_label("With the link to join").check()
    page.get_by_role("button", name="Share").tap()
    assert page.wait_for_function("() => handed.shift()").json_value() == f"{shared}\n{link}"

    page.get_by_role("link", name="Play on").tap()
    end_hole(table.ready(), 4)
    expect(table.subtitle).to_have_text("Hole 5")
