"""No route validates a body that is too big."""

import re

import pytest

from clubs.tablets import managing
from common.ui.json_bodies import MAX_ITEMS, MAX_TEXT
from golfsite.api import api
from tests.support import builders as make

pytestmark = pytest.mark.django_db


def routes_with_bodies():
    for path, methods in api.get_openapi_schema()["paths"].items():
        if "requestBody" in methods.get("post", {}):
            yield re.sub(r"\{\w+\}", "1", path).removeprefix("/api/v1")


@pytest.mark.parametrize(
    ("value", "status", "cause"),
    [
        ([[]] * 300_000, 413, "at most 128 KiB"),
        ([[]] * (MAX_ITEMS + 1), 400, "Check deals: no list or object can have more than 500"),
        ([[0] * 100] * 100, 400, "Check deals: a body can hold at most 3000 values"),
        ([{"name": "x" * (MAX_TEXT + 1)}], 400, "Check deals: no text can have more than"),
    ],
    ids=["bytes", "items", "values", "text"],
)
def test_every_route_refuses_a_body_past_a_bound(value, status, cause):
    client, routes = make.api(make.guest()), list(routes_with_bodies())
    assert {"/players", "/courses", "/clubs/1/events"} <= set(routes)
    token = managing.make_for_a_script(make.club(), [])[1]
    tablet = make.JsonClient(headers={"Authorization": f"Bearer {token}"})
    for route in routes:
        caller = tablet if route.startswith("/tablet/") else client
        refused = caller.post(route, name="x", deals=value)
        assert (refused.status_code, cause in refused.json()["message"]) == (status, True), route


def test_a_body_at_the_bounds_gets_its_own_refusal():
    client = make.api(make.guest())
    assert client.post("/courses", name="x", deals=[1] * MAX_ITEMS).json()["code"] == "bad_deals"
    assert "at most 60" in client.post("/courses", name="x" * MAX_TEXT).json()["message"]
