"""Stores a database for later releases to open: python -m tests.support.store_release NAME"""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing

from tests.support.clubs import LiveClub, close_in
from tests.support.server import ROOT, Server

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
    del answers["/me/export.json"]["exported"]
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


def main(name):
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder) as server:
            expected = fill(server)
        with closing(sqlite3.connect(server.folder / "golfsite.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(copy := server.folder / "copy")])
        RELEASES.mkdir(exist_ok=True)
        (RELEASES / f"{name}.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))
    (RELEASES / f"{name}.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
