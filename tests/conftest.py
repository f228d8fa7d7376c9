"""Fixtures for real servers, and the options that say which of them a run uses."""

import gc
import shutil
from datetime import UTC, datetime

import pytest
import time_machine
from django.conf import settings
from django.db import connections

from golfsite.hosting import environment
from tests.support import push, shortcuts, stack_room
from tests.support.server import Server, migrated_postgres, migrated_sqlite
from tests.support.services import Postgres, Redis

SLOWEST_FIRST = ("browser", "hosting", "faults", "site", "packaging", "identity", "players", "play")


def pytest_configure():
    shortcuts.deal_any_daily()
    push.send_only_to_the_mock()
    stack_room.reserve(pytest.CallInfo.from_call.__func__)


def pytest_addoption(parser):
    parser.addoption(
        "--postgres",
        action="store_true",
        help="run just the tests that use a database, on PostgreSQL and Redis",
    )
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--language", help="for the visit to every page (a made-up one)")
    parser.addoption("--stories", type=int, default=2, help="in tests/identity/test_story.py (2)")
    parser.addoption("--kills", type=int, default=3, help="of the server, in tests/faults (3)")
    parser.addoption("--crashes", type=int, default=1, help="of PostgreSQL, in tests/faults (1)")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    def uses_database(item):
        fixtures = set(item.fixturenames)
        marked = item.get_closest_marker("django_db") or fixtures & {"db", "stack"}
        return marked and "browser" not in fixtures

    if config.getoption("--postgres"):
        config.hook.pytest_deselected(items=[item for item in items if not uses_database(item)])
        items[:] = filter(uses_database, items)
    if hasattr(config, "workerinput"):
        # With the short files last, the workers finish together.
        items.sort(key=lambda item: [item.path.parent.name != folder for folder in SLOWEST_FIRST])


def pytest_collection():
    # By default the collector would walk every imported library again and again.
    gc.set_threshold(20_000, 10, 10)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which --no-skips forbids: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def postgres():
    if not Postgres.programs():
        pytest.skip("PostgreSQL is not installed (initdb was not found)")
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="session")
def redis():
    if not Redis.program():
        pytest.skip("Redis is not installed (redis-server was not found)")
    server = Redis()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The next fixture puts a migrated one in place."""
    return True


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if not request.config.getoption("--postgres"):
        shutil.copy(migrated_sqlite(), settings.DATABASES["default"]["TEST"]["NAME"])
        shortcuts.skip_fsync(settings.DATABASES["default"])
    else:
        postgres = request.getfixturevalue("postgres")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DATABASE_URL", migrated_postgres(postgres))
            database = environment.database(settings.DATA_DIR)
        database["HOST"] = str(postgres.folder)  # its socket, which is quicker than TCP
        database["TEST"] = {"NAME": database["NAME"]}
        settings.DATABASES["default"] = database
        connections.settings = connections.configure_settings(settings.DATABASES)
        connections["default"] = connections.create_connection("default")


@pytest.fixture(scope="session")
def stack(request):
    """Makes the variables for a fresh database of the kind that this run is testing."""

    def variables():
        if not request.config.getoption("--postgres"):
            return {}
        return {
            "DATABASE_URL": migrated_postgres(request.getfixturevalue("postgres")),
            "REDIS_URL": request.getfixturevalue("redis").url,
        }

    if request.config.getoption("--postgres"):
        request.getfixturevalue("postgres")
        request.getfixturevalue("redis")
    return variables


@pytest.fixture(scope="session")
def server(stack, tmp_path_factory):
    """Shared by many tests: make your own players and courses, and do not stop it."""
    with Server(tmp_path_factory.mktemp("server"), **stack()) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def own_server(stack, tmp_path):
    """For a test that stops the server or needs it empty."""
    with Server(tmp_path / "data", **stack()) as running:
        yield running


@pytest.fixture
def clock():
    """A running clock that a test can move on, with `clock.shift(timedelta(...))` or `move_to`."""
    with time_machine.travel(datetime(2026, 10, 1, 12, tzinfo=UTC)) as traveller:
        yield traveller


@pytest.fixture(autouse=True)
def idle_solver(monkeypatch):
    """Its thread would write outside the test's transaction. Tests on a real server run it."""
    monkeypatch.setattr("analysis.findings._enqueue", lambda questions, urgent: None)
