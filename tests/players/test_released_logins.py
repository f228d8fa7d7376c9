"""A cookie from any release is its guest's only way in, so it is stored data."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import SQLITE_FILE, Server, Visitor
from tests.support.store_release import RELEASES


def unpack(name, folder):
    database = gzip.decompress((RELEASES / f"{name}.sqlite3.gz").read_bytes())
    (folder / SQLITE_FILE).write_bytes(database)
    return json.loads((RELEASES / f"{name}.json").read_text())


def holding(server, cookies):
    browser = Visitor(server, first_page=None)
    browser.cookies.update(cookies)
    return browser


@pytest.mark.parametrize(
    ("name", "with_key"), [("0.1-logins", True), ("0.2", True), ("0.2", False)]
)
def test_released_cookies_carry_on_and_signed_out_ones_do_not(name, with_key, tmp_path):
    stored = unpack(name, tmp_path)
    kept = stored["browsers"]
    with Server(tmp_path, GOLF_SECRET_KEY=stored["key"] if with_key else "lost") as server:
        browsers = {who: holding(server, cookies) for who, cookies in kept["cookies"].items()}
        assert browsers["guest"].get(kept["round"]).status_code == 200
        assert browsers["revoked"].get("/account/").status_code == 302
        assert browsers["maker"].get(f"{kept['unclaimed']}/manage").status_code == 200
        if with_key:
            assert "Offered child" in browsers["account"].get("/account/").text
        else:
            assert browsers["account"].get("/account/").status_code == 302
        server.manage("backup", tmp_path / "new.backup")
    everything = (tmp_path / SQLITE_FILE).read_bytes()
    everything += gzip.decompress((tmp_path / "new.backup").read_bytes())
    for cookies in kept["cookies"].values():
        assert not [value for value in cookies.values() if value.encode() in everything]


def test_a_clubs_unused_lost_phone_link_still_works_once(tmp_path):
    unpack("0.2", tmp_path)
    link = "k" * 24
    with closing(sqlite3.connect(tmp_path / SQLITE_FILE)) as database, database:
        # All that 0.2's "Issue a new link" stored, beside a line of the log.
        database.execute("UPDATE clubs_member SET link = ? WHERE name = 'Zoë'", [link])
    with Server(tmp_path) as server:
        phone = Visitor(server)
        club = phone.submit(f"/member/{link}").headers["Location"]
        assert "Zoë" in phone.get(f"{club}members").text
        assert Visitor(server).submit(f"/member/{link}").status_code == 404
