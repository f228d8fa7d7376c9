"""The API, fuzzed from its own OpenAPI description."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.support.clubs import LiveClub
from tests.support.routes import api_routes


@pytest.fixture(scope="module")
def target(server):
    club = LiveClub(server)
    course = club.organiser.course()
    real = {
        "clubs": club.code,
        "events": club.event(),
        "seasons": club.event("series", weeks=2),
        "championships": club.event("championships", rounds=2),
        "courses": course,
        "invites": club.invite,
        "rounds": club.organiser.start(course),
    }
    description = server.http.get("/api/v1/openapi.json").json()
    return schemathesis.openapi.from_dict(description), club.organiser, real


@pytest.mark.parametrize(("method", "route"), api_routes())
def test_no_request_gives_a_fault_or_an_undescribed_answer(server, target, method, route):
    description, organiser, real = target
    operation = description[route][method]
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

    @settings(
        max_examples=25,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(case=cases, aim_at_real_thing=st.booleans())
    def check(case, aim_at_real_thing):
        # A made-up code only ever finds the 404.
        if aim_at_real_thing and case.path_parameters:
            case.path_parameters = dict.fromkeys(case.path_parameters, real[route.split("/")[3]])
        case.call_and_validate(
            base_url=server.url,
            headers=organiser.headers,
            checks=[not_a_server_error, status_code_conformance, response_schema_conformance],
        )

    check()
