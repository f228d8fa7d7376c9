"""Stores a database, its backup and its browsers' cookies, for later releases to open.

python -m tests.support.store_release NAME [CHECKOUT]
"""

import gzip
import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing

from tests.support.clubs import LiveClub, close_in
from tests.support.server import PASSWORD, ROOT, PlainServer, Visitor

RELEASES = ROOT / "tests/data/releases"
NEVER = "2999-01-01T00:00:00Z"


def fill(server):
    club = LiveClub(server)
    olive, zoe, late = club.organiser, club.member("Zoë"), club.member("Late")
    course = olive.course("99999999999999999999 2-9", rules="wrap")
    closed, running = club.event(format="stableford"), club.event(closes=NEVER)
    season, championship = club.event("series", weeks=2), club.event("championships", rounds=2)
    for player, holes in ((olive, 9), (zoe, 9), (late, 3)):
        for code, kind, rules in ((course, "courses", "wrap"), (closed, "events", "queens")):
            with player.table(player.start(code, kind)) as table:
                table.play_holes(holes, rules)
    close_in(server, closed)
    unfinished = olive.start(running, "events")
    with olive.table(unfinished) as table:
        table.play_holes(2, "queens")
        state = table.play("dd")
    paths = [
        f"/{place}{end}"
        for place in (f"courses/{course}", f"events/{closed}", f"events/{running}")
        for end in ("", "/leaderboard")
    ]
    paths += [f"/clubs/{club.code}", "/me/export.json"]
    answers = {path: olive.get(path) for path in paths}
    for changes_with_the_clock in ("exported", "messages"):
        answers["/me/export.json"].pop(changes_with_the_clock, None)
    return {
        "player": {"id": olive.id, "token": olive.token, "username": olive.username},
        "answers": answers,
        "pages": [
            f"/clubs/{club.code}/log",
            f"/seasons/{season}/",
            f"/championships/{championship}/",
        ],
        "unfinished": {"id": unfinished, "state": state},
    }


def browsers(server, account):
    """Each kind of login, as the cookies that its browser holds."""
    course = account.course(name="Guests’ course")
    guest, revoked, maker, child = (Visitor(server) for _ in range(4))
    round_ = guest.submit(f"/c/{course}", name="Gran").headers["Location"]
    shown = guest.get(guest.submit("/account/device").headers["Location"]).text
    revoked.submit("/device/" + re.search(r'id="code">([\w-]+)', shown)[1])
    guest.submit("/account/sign-out")
    unclaimed = maker.submit("/new", name="Not yet claimed").headers["Location"]
    child.submit(f"/c/{course}", name="Offered child")
    child.submit("/signin", username=account.username, password=PASSWORD)
    held = {"guest": guest, "revoked": revoked, "maker": maker, "account": child}
    cookies = {who: dict(browser.cookies) for who, browser in held.items()}
    return {"cookies": cookies, "round": round_, "unclaimed": unclaimed}


def main(name, checkout=ROOT):
    class Released(PlainServer):
        command = (sys.executable, f"{checkout}/manage.py")

    with tempfile.TemporaryDirectory() as folder:
        with Released(folder) as server:
            expected = fill(server)
            expected["browsers"] = browsers(server, server.player("Dad", account=True))
        expected["key"] = (server.folder / "secret-key").read_text().strip()
        with closing(sqlite3.connect(server.folder / "golfsite.sqlite3")) as database:
            # So that the logins still stand whenever they are tested.
            database.execute("UPDATE players_device SET renewed = '29' || substr(renewed, 3)")
            database.commit()
            database.execute("VACUUM INTO ?", [str(copy := server.folder / "copy")])
        (RELEASES / f"{name}.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))
        server.manage("backup", RELEASES / f"{name}.backup")
    (RELEASES / f"{name}.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
