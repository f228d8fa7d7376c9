"""The API, fuzzed from its own OpenAPI description."""

import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.support.routes import api_routes


@pytest.fixture(scope="module")
def description(site):
    return schemathesis.openapi.from_dict(site[0].http.get("/api/v1/openapi.json").json())


@pytest.mark.parametrize(("method", "route"), api_routes())
def test_no_request_gives_a_fault_or_an_undescribed_answer(site, description, method, route):
    server, rules = site
    rule = next(rule for rule in rules if rule.route == f"{method} {route}")
    caller = rule.logins["owner" if "owner" in rule.posters else rule.posters[0]]["token"]
    real = re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", route), rule.path).groupdict()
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
            case.path_parameters = dict(real)
        case.call_and_validate(
            base_url=server.url,
            headers=caller,
            timeout=120,
            checks=[not_a_server_error, status_code_conformance, response_schema_conformance],
        )

    check()
