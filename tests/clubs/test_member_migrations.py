"""What version 0.1 stored of members and the log, brought up to date on either database."""

import gzip
import json
import re
import sqlite3
from contextlib import closing

from django.utils.html import strip_tags

from tests.support.server import Script, Server
from tests.support.store_release import RELEASES


def test_the_released_log_reads_whole(tmp_path):
    path = tmp_path / "golfsite.sqlite3"
    path.write_bytes(gzip.decompress((RELEASES / "0.1-club.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        [(code,)] = database.execute("SELECT code FROM clubs_club")
        [(count,)] = database.execute("SELECT count(*) FROM clubs_logline")
    with Server(tmp_path) as server:
        stored = json.loads((RELEASES / "0.1-club.json").read_text())
        page = Script(server, **stored["player"]).browser().get(f"/clubs/{code}/log").text
    lines = [strip_tags(line) for line in re.findall(r"<li><span>(.*?) <small>", page)]
    assert len(lines) == count
    # A line that could not be worded would start with a bare name.
    assert len(re.findall(r'<li><span>(<span class="badge"[^>]*></span>)?<strong>', page)) == count
    for words in (
        "Olive renamed Ann Lee, who was Ann",
        "Olive added 2 names from a roster",
        "Olive merged Cat M into Cat Müller",
        "Former player left",
        "Was told: the cards",
        "+2",
        "Winter",
    ):
        assert any(words in line for line in lines), words


OLD_ROWS = """
import json
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

old = MigrationExecutor(connection).migrate([("clubs", "0001_initial")]).apps.get_model
players = old("players", "Player").objects
heath, empty = (old("clubs", "Club").objects.create(name=n, time_zone="UTC") for n in "HE")
gone = heath.members.create(name="Former player", name_key="", status="left")
gus, no, out = (
    heath.members.create(name=n, name_key=n, status=status, player=players.create(name=n))
    for n, status in (("gus", "active"), ("no", "removed"), ("out", "removed"))
)
for action, member, detail in (
    ("declined", no, ""),
    ("declined", out, ""),
    ("removed", out, ""),
    ("renamed", gone, ""),
    ("renamed", gus, "was was he"),
    ("added 12 from a roster", None, ""),
    ("set the starting handicap of", gus, "+2.5 under wrap rules"),
):
    heath.log.create(actor=gone, action=action, member=member, detail=detail)
call_command("migrate", verbosity=0, skip_checks=True)

from clubs.models import Club, LogLine, Member
print(json.dumps([
    list(Member.objects.order_by("id").values_list("name", "status", "organiser")),
    list(LogLine.objects.order_by("id").values_list("action", "parameters"))[3:],
    [invite is not None for invite in Club.objects.order_by("id").values_list("invite", flat=True)],
]))
"""


def test_released_rows_are_migrated(stack, tmp_path, request):
    variables = stack()
    if variables:
        variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    done = Server(tmp_path, **variables).manage("shell", "-v0", "-c", OLD_ROWS)
    members, lines, open_to_join = json.loads(done.stdout)
    assert members == [
        ["", "left", False],
        ["gus", "active", True],
        ["no", "declined", False],
        ["out", "removed", False],
    ]
    assert lines == [
        ["member_renamed", {}],
        ["member_renamed", {"before": "was he"}],
        ["roster_added", {"count": 12}],
        ["handicap_set", {"value": "+2.5", "rules": "wrap"}],
        ["took_over", {}],
    ]
    assert open_to_join == [True, False]
