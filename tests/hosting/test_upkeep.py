import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from analysis.jobs import Question
from analysis.models import Finding
from common.models import Chore
from courses import cards
from friends.groups import membership
from golfsite.hosting.backups import automatic, saving
from golfsite.hosting.upkeep import clearing, health, schedule
from players import links, offers, tokens
from players.models import Device, OneUseLink, Player
from tests.support import builders as make
from tests.support.database import connect
from tests.support.server import Server, wait_until

DAY = timedelta(days=1)


def test_only_what_has_expired_is_cleared(db, clock):
    olive = make.club()
    make.account("Account")
    cards.start(make.course(), make.guest("Round"))
    make.course(creator=make.guest("Course"))
    make.member(olive, "Club")
    membership.create(make.guest("Group"), "Family")
    offers.make(make.guest("Offered"), olive.player)
    tokens.issue(make.guest("Script"), "test")
    visitor, empty = make.guest("Visitor"), make.guest("Empty")
    make.signed_in(empty)
    links.issue(empty, OneUseLink.Purpose.DEVICE)
    Finding.objects.create(question=str(Question("best", 1, "strict")), answer=0)
    Finding.objects.create(question="pro:1:strict:", answer=0)
    clock.shift(31 * DAY)
    make.signed_in(visitor)
    make.guest("New")
    links.issue(olive.player, OneUseLink.Purpose.DEVICE)

    def cleared():
        before = {player.name for player in Player.objects.all()}
        clearing.clear()
        gone = before - {player.name for player in Player.objects.all()}
        return gone, [model.objects.count() for model in (Device, OneUseLink, Finding)]

    assert cleared() == ({"Empty"}, [1, 1, 1])
    clock.shift(400 * DAY)
    assert cleared() == ({"Visitor", "New", "Script"}, [0, 0, 0])


def test_a_chore_is_claimed_once_a_day_or_again_if_its_process_died(db, clock):
    assert (schedule.claim_due(), schedule.claim_due()) == (["clearing"], [])
    clock.shift(schedule.RETRY_AFTER)
    assert schedule.claim_due() == ["clearing"]
    assert schedule.run("clearing")
    clock.shift(timedelta(hours=14))
    assert schedule.claim_due() == []
    clock.shift(timedelta(hours=2))
    assert schedule.claim_due() == ["clearing"]


def test_fourteen_backups_are_kept_and_a_bad_one_displaces_none(
    transactional_db, clock, settings, tmp_path, monkeypatch
):
    settings.BACKUP_DIR = tmp_path
    (upgrade := tmp_path / "par45-upgrade-2026-09-10.backup").touch()
    by_hand = tmp_path / "par45-2020-01-01-120000.backup"
    old = [tmp_path / f"par45-daily-2026-09-{day}.backup" for day in range(10, 26)]
    for path in (by_hand, *old):
        path.touch()
    save = saving.save

    def cut_short(file):
        rows = save(file)
        file.truncate(file.tell() - 4)
        return rows

    with monkeypatch.context() as patch:
        patch.setattr(saving, "save", cut_short)
        assert not schedule.run("backup")
    assert sorted(tmp_path.iterdir()) == [by_hand, *old, upgrade]
    operator = make.signed_in(Player.objects.create_superuser("root", "x"))
    assert "The last backup failed" in make.text(operator.get("/operator/"))
    assert schedule.run("backup")
    new = tmp_path / "par45-daily-2026-10-01.backup"
    assert sorted(tmp_path.iterdir()) == [by_hand, *old[1 - automatic.KEPT :], new]
    assert (new.stat().st_mode & 0o777, Chore.objects.get().error) == (0o600, "")


def test_a_server_that_lost_its_data_does_not_replace_the_days_backup(
    transactional_db, clock, settings, tmp_path
):
    settings.BACKUP_DIR = tmp_path
    for day in range(18, 31):
        (tmp_path / f"par45-daily-2026-09-{day}.backup").touch()
    (tmp_path / "par45-daily-2026-01-01-keep.backup").touch()
    ann = make.guest("Ann")
    assert schedule.run("backup")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    ann.delete()
    assert schedule.run("backup")
    after = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert before.items() < after.items()
    for _ in range(automatic.KEPT):
        clock.shift(DAY)
        assert schedule.run("backup")
    assert len(list(tmp_path.iterdir())) == automatic.KEPT + 1


def test_a_damaged_database_displaces_no_backup_and_what_is_left_of_it_is_saved(tmp_path):
    (server := Server(tmp_path, GOLF_BACKUP_DIR="")).prepare_database()
    (folder := tmp_path / "backups").mkdir()
    old = [folder / f"par45-daily-2020-01-{day}.backup" for day in range(10, 30)]
    for path in old:
        path.touch()
    # An index that no longer matches its table, which reading the rows would never show.
    with connect(server) as database:
        database.executescript("""
            INSERT INTO common_tally VALUES ('a', 1, '2999-01-01');
            CREATE INDEX torn ON common_tally (count);
            PRAGMA writable_schema = ON;
            UPDATE sqlite_master SET sql = replace(sql, 'count', 'expires') WHERE name = 'torn';
        """)
    assert "The database is damaged" in server.manage("upkeep", "backup", check=False).stderr
    saved, *kept = sorted(folder.iterdir(), key=lambda path: ("daily" in path.name, path))
    assert (saved.name[:14], kept) == ("par45-damaged-", old)


def test_serve_makes_a_backup_by_itself_that_restores(stack, tmp_path):
    folder = tmp_path / "backups"
    with Server(tmp_path, GOLF_BACKUP_DIR="", **stack()) as server:
        wait_until(lambda: "Cleared away" in server.log, "upkeep", seconds=90)
    (backup,) = folder.iterdir()
    # Its health checks and chores have left rows, which are nothing to protect.
    assert "Restored" in server.manage("restore", backup).stdout


@pytest.fixture
def unasked(monkeypatch):
    monkeypatch.setattr(health, "_written_at", float("-inf"))


def test_healthz_fails_while_the_database_refuses_writes(transactional_db, unasked):
    def read_only(execute, sql, *arguments):
        if sql.startswith("INSERT"):
            raise OperationalError("attempt to write a readonly database")
        return execute(sql, *arguments)

    with connection.execute_wrapper(read_only):
        assert Client().get("/healthz").status_code == 503
    assert Client().get("/healthz").status_code == 200


def test_healthz_fails_on_a_full_disk_with_sqlite(db, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert Client().get("/healthz").status_code == (503 if connection.vendor == "sqlite" else 200)


def test_polls_share_one_write(transactional_db, unasked, monkeypatch):
    monkeypatch.setattr(health, "_TRUSTED_FOR", 3600)
    with CaptureQueriesContext(connection) as queries:
        assert [health.fault() for _ in range(5)] == [None] * 5
    assert sum(query["sql"].startswith("INSERT") for query in queries) == 1
