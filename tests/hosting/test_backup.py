"""`backup` and `restore`, through the command line."""

import gzip
import json
import re
import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from golfsite import __version__
from tests.support.crowd import Crowd
from tests.support.database import query
from tests.support.server import ROOT, Script, Server, login_header, migrated_postgres

OWN_TRANSLATION = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n != 1;"\n'
LATER_MIGRATION = """
from django.db import migrations, models

def shout(apps, schema_editor):
    apps.get_model("courses", "Competition").objects.update(motto=models.F("name"))

class Migration(migrations.Migration):
    dependencies = [("courses", "{latest}")]
    operations = [
        migrations.AddField("competition", "motto", models.TextField(default="")),
        migrations.RunPython(shout, migrations.RunPython.noop),
    ]
"""


def header(file):
    return json.loads(gzip.decompress(file.read_bytes()).partition(b"\n")[0])


def contents(file):
    """Each table's heading and rows, by name."""
    tables = {}
    for line in map(json.loads, gzip.decompress(file.read_bytes()).splitlines()[1:-1]):
        if isinstance(line, dict):
            rows = tables[line["model"]] = [line]
        else:
            rows.append(line)
    return tables


def fill_and_back_up(server):
    """With a bit of everything, taken while a crowd plays."""
    (server.folder / "translations").mkdir()
    (server.folder / "translations/nl.po").write_text(OWN_TRANSLATION)
    ann = server.player("Zoë 🏌", account=True)
    code = ann.course(deals="1-8 99999999999999999999")
    with ann.table(card := ann.start(code)) as table:
        table.play_holes(2)
    club = ann.post("/clubs", name="Royal")["code"]
    now = datetime.now(UTC)
    window = {"opens": now.isoformat(), "closes": (now + timedelta(days=1)).isoformat()}
    event = ann.post(f"/clubs/{club}/events", name="Medal", **window)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', server.http.get(f"/c/{code}").text)[1]
    joined = server.http.post(f"/c/{code}", data={"name": "Guest", "csrfmiddlewaretoken": token})
    guest = {"Cookie": login_header(server.http)}
    server.http.cookies.clear()
    with Crowd(server, size=4) as crowd:
        gone = server.player().id
        query(server, f"DELETE FROM players_token WHERE player_id = {gone}")
        query(server, f"DELETE FROM players_player WHERE id = {gone}")
        crowd.plays_on(20)
        answered = {card: log for player in crowd.players for card, log in player.logs.items()}
        server.manage("backup", file := server.folder / "live.backup")
        crowd.plays_on()
    assert not crowd.seen["retry"]
    return SimpleNamespace(
        file=file,
        token=ann.token,
        card=card,
        event=event,
        guest=guest,
        guest_page=joined.headers["Location"],
        gone=gone,
        answered=answered,
    )


def check_restores(backup, target):
    target.environment["GOLF_SECRET_KEY"] = "another"
    target.manage("restore", backup.file, "--new-key")
    assert (target.folder / "translations/nl.po").read_text() == OWN_TRANSLATION
    target.manage("backup", again := target.folder / "again.backup")
    assert contents(again) == contents(backup.file)
    stored = dict(query(target, "SELECT id, log FROM courses_scorecard"))
    assert all(stored[card].startswith(log) for card, log in backup.answered.items())
    target.manage("verify")
    with target:
        ann = Script(target, None, backup.token)
        with ann.table(backup.card) as table:
            assert table.play_holes(1)["scores"] == [18, 7, 12]
        assert ann.get(f"/events/{backup.event['code']}") == backup.event
        assert target.http.get(backup.guest_page, headers=backup.guest).status_code == 200
        assert target.player().id > backup.gone


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("source")) as server:
        backup = fill_and_back_up(server)
    backup.server = server
    return backup


def refusal(server, *arguments):
    done = server.manage(*arguments, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_live_sqlite_server_is_restored_whole(on_sqlite, tmp_path):
    assert on_sqlite.file.stat().st_mode & 0o077 == 0
    check_restores(on_sqlite, Server(tmp_path))


def test_sqlite_moves_to_postgresql(on_sqlite, postgres, tmp_path):
    check_restores(on_sqlite, Server(tmp_path, DATABASE_URL=postgres.new_database()))


def test_a_live_postgresql_server_is_restored_whole(postgres, tmp_path):
    with Server(tmp_path / "source", DATABASE_URL=migrated_postgres(postgres)) as server:
        backup = fill_and_back_up(server)
    check_restores(backup, Server(tmp_path / "target", DATABASE_URL=postgres.new_database()))


def test_a_later_release_restores_and_migrates_it_but_not_the_other_way(on_sqlite, tmp_path):
    folder = shutil.copytree(ROOT / "courses/migrations", tmp_path / "later_migrations")
    latest = max(path.stem for path in folder.glob("0*.py"))
    (folder / "9999_later.py").write_text(LATER_MIGRATION.format(latest=latest))
    (tmp_path / "later.py").write_text(
        "from golfsite.settings import *\nMIGRATION_MODULES = {'courses': 'later_migrations'}"
    )
    later = Server(tmp_path / "data", PYTHONPATH=str(tmp_path))
    later.manage("migrate", "--settings=later")
    later.manage("restore", on_sqlite.file, "--settings=later")
    assert ("Medal",) in query(later, "SELECT motto FROM courses_competition")

    later.manage("backup", file := tmp_path / "later.backup", "--settings=later")
    assert "from a later release" in refusal(Server(tmp_path / "earlier"), "restore", file)


def test_a_damaged_file_restores_nothing_and_a_good_one_can_follow_by_pipe(on_sqlite, tmp_path):
    good = on_sqlite.file.read_bytes()
    lines = gzip.decompress(good).splitlines(keepends=True)
    target, file = Server(tmp_path / "data"), tmp_path / "bad.backup"
    target.prepare_database()
    for damaged, complaint in [
        (b"a shopping list", "not a file made by"),
        (good[:-200], "damaged or cut short"),
        (good[:-8] + bytes([good[-8] ^ 1]) + good[-7:], "CRC"),
        (gzip.compress(b"".join(lines[:-1])), "rows are missing"),
    ]:
        file.write_bytes(damaged)
        assert complaint in refusal(target, "restore", file)
    assert query(target, "SELECT count(*) FROM players_player") == [(0,)]

    piped = subprocess.check_output(
        [*Server.command, "backup", "-"], env=on_sqlite.server.environment
    )
    restore = [*Server.command, "restore", "-"]
    assert b"Restored" in subprocess.check_output(restore, input=piped, env=target.environment)


def test_nothing_is_ever_overwritten(on_sqlite):
    assert "is not empty" in refusal(on_sqlite.server, "restore", on_sqlite.file)
    assert "already exists" in refusal(on_sqlite.server, "backup", on_sqlite.file)


def test_a_backup_of_the_wrong_folder_is_refused_and_leaves_no_file(tmp_path):
    assert "never been used" in refusal(Server(tmp_path), "backup")
    assert list(tmp_path.glob("*par45*")) == []


def test_a_backup_names_its_release_and_holds_no_key_or_login(on_sqlite):
    key = (on_sqlite.server.folder / "secret-key").read_text().strip()
    login = on_sqlite.guest["Cookie"].partition("=")[2]
    text = gzip.decompress(on_sqlite.file.read_bytes()).decode()
    assert [secret for secret in (key, login, on_sqlite.token) if secret in text] == []
    assert header(on_sqlite.file)["version"] == __version__
