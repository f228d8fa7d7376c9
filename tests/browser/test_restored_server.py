"""A host who sets nothing loses nothing."""

import signal

from playwright.sync_api import expect

from tests.browser.test_journeys import CALM, pick_up, play_hole, row_of, tee_off
from tests.support.database import query
from tests.support.server import Server
from tests.support.services import wait_until


def test_a_guest_and_her_round_outlive_a_kill_and_a_restore_under_another_key(new_page, tmp_path):
    first = Server(tmp_path / "golfsite", XDG_DATA_HOME=str(tmp_path))
    first.environment = {k: v for k, v in first.environment.items() if not k.startswith("GOLF_")}
    page = new_page(first, **CALM)
    with first:
        code = first.player("Maker").course()
        table = tee_off(page, f"/c/{code}", "Gran")
        play_hole(table, 1)
        pick_up(table, range(2, 10))
        page.wait_for_url("**/card")
        page.goto("/history/")
        expect(page.get_by_role("main")).to_contain_text("298")
        wait_until(lambda: "Cleared away" in first.log, "the first day's upkeep", seconds=90)
        first.stop(signal.SIGKILL)
        # A night passes.
        query(first, "UPDATE common_chore SET due = '2020-01-01 04:00:00' WHERE name = 'backup'")
        first.start()
        wait_until(lambda: first.log.count("read them back") == 2, "the backup", seconds=90)
        first.stop(signal.SIGKILL)

    newest = max((first.folder / "backups").glob("*.backup"), key=lambda file: file.stat().st_mtime)
    second = Server(tmp_path / "elsewhere", GOLF_SECRET_KEY="another key")
    second.manage("restore", newest)
    with second:
        page.goto(f"{second.url}/history/")
        expect(page.get_by_role("main")).to_contain_text("298")
        page.goto(f"{second.url}/c/{code}")
        expect(row_of(page, "Gran")).to_contain_text("298")
        expect(page.get_by_label("Your name")).to_have_count(0)
