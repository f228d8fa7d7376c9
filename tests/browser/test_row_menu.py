from playwright.sync_api import expect

from tests.support import axe


def test_a_name_is_reported_from_its_row_while_the_board_moves(server, new_page):
    rude, page = server.player("Rude & Co"), new_page(server)
    code = rude.course()
    rude.start(code)
    with page.expect_websocket(lambda socket: socket.url.endswith(code)) as opened:
        page.goto(f"/c/{code}")
    menu, report = page.get_by_label("More for").first, page.get_by_text("Report a name")
    menu.press("Enter")
    expect(report).to_be_visible()
    assert axe.violations(page) == []

    with opened.value.expect_event("framereceived", lambda frame: "Latecomer" in frame):
        server.player("Latecomer").start(code)
    expect(report).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("row", name="Latecomer")).to_be_visible()
    menu = page.get_by_role("row", name="Rude").get_by_label("More for")
    expect(menu).to_be_focused()

    menu.tap()
    report.tap()
    page.get_by_role("button", name="Send report").tap()
    expect(page.get_by_text("Thank you")).to_be_visible()
