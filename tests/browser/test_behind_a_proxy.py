"""Things that hosts do to their proxies."""

import pytest
from playwright.sync_api import expect

from tests.support.proxies import Nginx
from tests.support.table_page import TablePage

pytestmark = pytest.mark.whole_browser

LOCATION = "location / {"


def test_basic_auth_and_no_referrer_stop_neither_play_nor_installing(new_page, tmp_path):
    (tmp_path / "users").write_text("club:{PLAIN}letmein\n")
    strict = f"auth_basic club; auth_basic_user_file {tmp_path}/users;"
    strict += "add_header Referrer-Policy no-referrer always;"
    with Nginx(tmp_path, {LOCATION: LOCATION + strict}).running() as site:
        page = new_page(site)
        # As if typed into the browser's own prompt, which Playwright's option does not imitate.
        page.goto(site.url.replace("://", "://club:letmein@") + "/healthz")
        table = TablePage.join(page, site.server.player().course())
        expect(table.connection).to_have_text("Connected")
        assert page.evaluate(
            """Promise.race([
              navigator.serviceWorker.ready.then(() => caches.match("/practice/?language=en-gb")),
              new Promise((resolve) => setTimeout(resolve, 30000)),
            ]).then(Boolean)"""
        )
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert "standalone" in manifest.get("data", "")


def test_without_upgrade_the_table_and_the_log_both_name_the_cause(new_page, tmp_path):
    with Nginx(tmp_path, {"proxy_set_header Upgrade $http_upgrade;": ""}).running() as site:
        page = new_page(site, service_workers="block")
        page.goto(f"/c/{site.server.player().course()}")
        page.get_by_label("Your name").fill("Bea")
        page.get_by_role("button", name="Play", exact=True).click()
        expect(TablePage(page).notice).to_contain_text("websockets")
        assert site.server.log.count("without its Upgrade header") == 1
