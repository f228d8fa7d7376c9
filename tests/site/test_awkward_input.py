"""Every form and address, given what a clumsy or curious visitor might: nothing gives a 500."""

import re

import pytest

from tests.support import builders as make
from tests.support.routes import page_routes
from tests.support.world import World

AWKWARD = ["", "\0", "-1", "9" * 30, "²", "<b>x</b>\u202e", "x" * 5000, "0001-01-01T00:00"]
QUERY = ["page", "scoring", "rules", "course", "kind", "under", "next", "deals"]


@pytest.mark.django_db
@pytest.mark.parametrize("value", AWKWARD, ids=lambda value: ascii(value[:12]))
def test_awkward_values(value, clock, settings, idle_solver):
    settings.EMAIL_HOST, settings.RATE_LIMITS = "localhost", False
    world = World(clock)
    for route in page_routes():
        if route in ("/switch", "/account/sign-out"):
            continue
        client, path = make.signed_in(world.players["organiser"]), world.path(route)
        page = client.get(path).getvalue().decode()
        fields = set(re.findall(r'<(?:input|select|textarea)[^>]* name="(\w+)"', page))
        responses = [client.get(path, dict.fromkeys(QUERY, value))]
        if fields:
            responses.append(client.post(path, dict.fromkeys(fields, value)))
        for response in responses:
            assert response.status_code < 500, route
            if "html" in response["Content-Type"]:
                assert b"<b>x" not in response.content, route
