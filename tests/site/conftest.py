import pytest

from tests.site.rules import AREAS, area
from tests.support.live_rules import live_rules
from tests.support.server import Server
from tests.support.world import World


@pytest.fixture(params=AREAS)
def rules_and_world(request, db, settings, caplog):
    """One file's pages and API calls, and the world that they were built in."""
    settings.EMAIL_HOST, settings.RATE_LIMITS = "localhost", False
    caplog.set_level("WARNING", "golfsite.requests")
    world = World()
    return [rule for rule in area(request.param).rules(world) if rule.method != "WS"], world


@pytest.fixture(scope="module")
def site(stack, tmp_path_factory):
    """A real server that has everything that the rules name, and all the rules."""
    with Server(tmp_path_factory.mktemp("rules"), **stack()) as server:
        yield server, live_rules(server)
    assert "Traceback" not in server.log, server.log
