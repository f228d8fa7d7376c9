"""A page that Back brings out of the browser's memory is never the last player's."""

from playwright.sync_api import expect

from tests.support.table_page import sign_in

# WebKit keeps pages over plain http. Chromium under test keeps none, so a second tab stands in.
RESTORE = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"


def test_a_kept_page_stays_for_its_own_player_and_is_fetched_afresh_after_sign_out(
    new_page, server
):
    kept = sign_in(new_page(server, service_workers="block"), server.player("Zelda", account=True))
    kept.goto("/account/name")
    kept.get_by_label("Your name").fill("Half typed")
    page = kept.context.new_page()
    page.goto("/switch")
    kept.evaluate(RESTORE)
    expect(kept.get_by_label("Your name")).to_have_value("Half typed")

    with page.expect_navigation():
        page.get_by_role("button", name="Sign out", exact=True).click()
    kept.wait_for_function("() => localStorage['par45.viewer'] === ''")
    with kept.expect_navigation():
        kept.evaluate(RESTORE)
    assert "/signin" in kept.url
    assert "Zelda" not in kept.content()
