"""Restoring and upgrading what earlier releases stored, and being killed on the way."""

import json
import signal
from datetime import datetime

import msgspec
import pytest

from golfsite import __version__
from tests.hosting.test_backup import contents, header, refusal
from tests.players.test_released_logins import holding, unpack
from tests.site.test_releases import as_then
from tests.support.database import query
from tests.support.server import SQLITE_FILE, Script, Server, migrated_postgres
from tests.support.store_release import RELEASES

# As it is about to be recorded, when its table is already there.
DEVICES_MIGRATION = "'0004_devices'"


class ReleasedHeader(msgspec.Struct, tag="par45-backup"):
    """What `restore` insists on in releases 0.1 and 0.2."""

    made: datetime
    secret_key: str
    migrations: list[tuple[str, str]]


def killed_at(server, statement, *arguments):
    server.environment["DIE_AT"] = statement
    done = server.manage(*arguments, "--settings=tests.hosting.dying", check=False)
    assert done.returncode == -signal.SIGKILL, done.stderr


def check_opens_whole(server, name):
    stored = json.loads((RELEASES / f"{name}.json").read_text())
    player, kept = Script(server, **stored["player"]), stored["browsers"]
    for path, then in stored["answers"].items():
        assert as_then(player.get(path), then) == then, path
    browsers = {who: holding(server, cookies) for who, cookies in kept["cookies"].items()}
    assert browsers["guest"].get(kept["round"]).status_code == 200
    # Only the old key tells an account's login from one that was signed out.
    assert browsers["account"].get("/account/").status_code == 200
    assert browsers["revoked"].get("/account/").status_code == 302


@pytest.mark.parametrize("name", ["0.1-logins", "0.2"])
def test_a_released_backup_restores_whole_under_another_key_even_after_a_kill(
    name, stack, tmp_path
):
    server, file = Server(tmp_path, **stack()), RELEASES / f"{name}.backup"
    (key := tmp_path / "secret-key").write_text("the live server's own")
    killed_at(server, DEVICES_MIGRATION, "restore", file)
    server.manage("restore", file)
    with server:
        check_opens_whole(server, name)
    assert key.read_text() == "the live server's own"


def test_an_upgrade_is_backed_up_for_the_release_being_left_and_survives_a_kill(tmp_path):
    stored = unpack("0.2", tmp_path)
    (tmp_path / SQLITE_FILE).chmod(0o644)
    server = Server(tmp_path, GOLF_BACKUP_DIR="", GOLF_SECRET_KEY=stored["key"])
    before = query(server, "SELECT * FROM sqlite_master, django_migrations")
    for _ in range(3):
        killed_at(server, DEVICES_MIGRATION, "serve", "--port", server.port)
    assert query(server, "SELECT * FROM sqlite_master, django_migrations") == before

    again, first = sorted((tmp_path / "backups").iterdir())
    assert (first.name[:14], again.name) == ("par45-upgrade-", f"{first.stem}-again.backup")
    released, ours = (
        RELEASES / "0.2.backup",
        msgspec.convert(header(first), ReleasedHeader, strict=False),
    )
    assert [list(each) for each in ours.migrations] == header(released)["migrations"]
    assert ours.secret_key == stored["key"]
    assert contents(first) == contents(released)
    with server:
        check_opens_whole(server, "0.2")
        private = [*tmp_path.glob(f"{SQLITE_FILE}*"), first, first.parent]
        assert [path.stat().st_mode & 0o077 for path in private] == [0] * 5


def test_nothing_is_upgraded_without_its_backup(tmp_path):
    unpack("0.2", tmp_path)
    server = Server(tmp_path, GOLF_BACKUP_DIR=str(tmp_path / SQLITE_FILE / "backups"))
    assert "Nothing was upgraded" in refusal(server, "migrate")
    assert query(server, "SELECT * FROM sqlite_master WHERE name = 'players_device'") == []


def test_a_later_releases_database_is_refused_with_what_to_do(stack, tmp_path):
    (server := Server(tmp_path, **stack())).prepare_database()
    later = "'courses', '9999_later', '2030-01-01 00:00:00'"
    query(server, f"INSERT INTO django_migrations (app, name, applied) VALUES ({later})")
    for command in (["serve", "--port", server.port], ["upkeep"], ["verify"]):
        complaint = refusal(server, *command)
        assert f"later release than {__version__}" in complaint
        assert "Install that release again" in complaint


def test_what_a_killed_backup_left_is_cleared_by_the_next_in_any_folder(tmp_path):
    (server := Server(tmp_path / "data", GOLF_BACKUP_DIR="")).prepare_database()
    (elsewhere := tmp_path / "elsewhere").mkdir()
    killed_at(server, "courses_scorecard", "backup", elsewhere / "mine.backup")
    (left,) = elsewhere.iterdir()
    assert left.suffix != ".backup"
    server.manage("upkeep", "backup")
    assert list(elsewhere.iterdir()) == []


def test_a_server_that_would_lose_answered_moves_in_a_crash_is_set_right(postgres, tmp_path):
    server = Server(tmp_path, DATABASE_URL=(url := migrated_postgres(postgres)))
    query(server, f'ALTER DATABASE "{url.rpartition("/")[2]}" SET synchronous_commit = off')
    server.manage("migrate")
    assert query(server, "SHOW synchronous_commit") == [("on",)]
