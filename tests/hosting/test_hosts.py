"""Hosts with an old SQLite, or time-zone rules of another age than ours."""

import sqlite3
import zoneinfo
from datetime import datetime, timedelta
from importlib import resources

import pytest
from django.core.management import CommandError

from golfsite.hosting import environment, startup


def test_an_sqlite_that_could_not_store_a_move_is_refused_at_the_start(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(CommandError, match=r"SQLite 3\.34\.1.*3\.35 or later"):
        startup.migrate()


@pytest.mark.parametrize(
    ("heading", "hours"), [("# version 2020a", -7), ("", -7), ("# version 2999a", 9)]
)
def test_the_newer_time_zone_rules_are_used(tmp_path, heading, hours):
    """This host thinks that Vancouver keeps Tokyo's time."""
    (tmp_path / "America").mkdir()
    tokyo = resources.files("tzdata") / "zoneinfo/Asia/Tokyo"
    (tmp_path / "America/Vancouver").write_bytes(tokyo.read_bytes())
    (tmp_path / "tzdata.zi").write_text(heading)
    zoneinfo.reset_tzpath([str(tmp_path)])
    try:
        environment.time_zone()
        december = datetime(2026, 12, 1, tzinfo=zoneinfo.ZoneInfo("America/Vancouver"))
        assert december.utcoffset() == timedelta(hours=hours)
    finally:
        zoneinfo.reset_tzpath()
        environment.time_zone()
