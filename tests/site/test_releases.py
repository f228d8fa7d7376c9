"""What each release stored still opens whole. Never change those files: only add to them."""

import csv
import gzip
import json
import re

import pytest

from tests.support.server import Script, Server
from tests.support.store_release import RELEASES


def as_then(now, then):
    """`now` without the fields that have been added since."""
    if isinstance(then, dict):
        # Whether someone has moved in the last few minutes depends on when the test is run.
        now = now | {"on_the_course": then.get("on_the_course")}
        return {name: as_then(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("name", sorted(path.stem for path in RELEASES.glob("*.json")))
def test_a_stored_database_migrates_and_opens_whole(name, tmp_path):
    check_opens_whole(unpacked(name, tmp_path), name)


def test_a_stored_clubs_rows_migrate_on_postgres_too(postgres, tmp_path):
    # A backup keeps the rows in their release's shape, and restoring it then migrates them.
    unpacked("0.2-club", tmp_path / "old").manage("backup", backup := tmp_path / "club.backup")
    server = Server(tmp_path / "new", DATABASE_URL=postgres.new_database())
    server.manage("restore", backup)
    check_opens_whole(server, "0.2-club")


def unpacked(name, folder):
    server = Server(folder)
    database = gzip.decompress((RELEASES / f"{name}.sqlite3.gz").read_bytes())
    (folder / "golfsite.sqlite3").write_bytes(database)
    return server


def check_opens_whole(server, name):
    stored = json.loads((RELEASES / f"{name}.json").read_text())
    with server:
        player = Script(server, **stored["player"])
        for path, then in stored["answers"].items():
            assert as_then(player.get(path), then) == then, path
        browser = player.browser()
        assert {browser.get(path).status_code for path in stored["pages"]} == {200}
        for path, honours in stored.get("honours", {}).items():
            items = re.findall(r"<li>.*?</li>", browser.get(path).text, re.DOTALL)
            names = [re.findall(r"<bdi>(.*?)</bdi>", item) for item in items]
            assert [[won, winners] for won, *winners in names] == honours
        for path, then in stored.get("sheets", {}).items():
            now = csv.DictReader(browser.get(path).content.decode("utf-8-sig").splitlines())
            # A note has since come to name dropped weeks, and lost the unseen marks around names.
            rows = [row | {"Note": re.sub("^Dropped: .*", "", row["Note"])} for row in now]
            was = [row | {"Note": re.sub("[\u2068\u2069]", "", row["Note"])} for row in then]
            assert as_then(rows, was) == was, path
        state = stored["unfinished"]["state"]
        with player.table(stored["unfinished"]["id"]) as table:
            assert as_then(table.state, state) == state
            assert table.play_holes(7, "queens")["finished"]
        assert "every stored score is right" in server.manage("verify").stdout
