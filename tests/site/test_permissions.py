"""Every route and socket, tried as everyone, against the rules in `rules/`."""

from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.attempts import attempt, filled_in
from tests.support.routes import api_routes, page_routes, socket_routes
from tests.support.server import receive
from tests.support.world import LIKE_NOBODY, ROLES, is_among


def faults_of(world, rule):
    worked, refusals = False, []
    for role in sorted(ROLES):
        page, stores_on_reading = "", False
        for verb in [rule.method] if rule.method else ["GET", "POST"]:
            tried = attempt(
                world, rule, role, verb, None if verb == "GET" else filled_in(rule, page)[0]
            )
            page, said = tried.text, f"{verb} as {role} gave {tried.status}"
            stores_on_reading |= verb == "GET" and tried.stored
            if tried.status == 405 and not rule.method:
                continue
            if tried.status >= 500:
                yield said
            elif not is_among(role, rule.who if verb == "GET" else rule.posters):
                if not tried.turned_away or tried.stored:
                    yield f"{said}, and {'stored' if tried.stored else 'was let in'}"
                elif rule.hidden and role in ("removed", "outsider") and tried.status != 404:
                    yield f"{said}, which shows that something is there"
            elif tried.turned_away:
                yield f"{said}, and was turned away"
            elif rule.post is None:
                worked |= tried.status < 400
                if tried.stored and not stores_on_reading:
                    yield f"{said}, and stored something: the rule needs a `post`"
            elif verb != "GET":
                worked |= tried.worked(rule)
                refusals.append((said, tried.form_errors or tried.text[:100]))
    if not worked:
        yield f"it worked for nobody: {refusals[:3]}"


def test_each_route_lets_in_just_those_it_should(rules_and_world):
    rules, world = rules_and_world
    faults = [f"{rule.route}: {fault}" for rule in rules for fault in faults_of(world, rule)]
    assert not faults, "\n".join(faults)


def test_every_route_has_a_rule(site):
    served = {*page_routes(), *(f"{method} {route}" for method, route in api_routes())}
    served |= {f"WS {route}" for route in socket_routes()}
    assert sorted(served ^ {rule.route for rule in site[1]}) == []


def is_told_anything(server, path, headers):
    try:
        with server.socket(path, **headers) as socket:
            return bool(receive(socket))
    except (InvalidStatus, ConnectionClosed):
        return False


def test_each_socket_lets_in_just_those_it_should(site):
    server, rules = site
    for rule in (rule for rule in rules if rule.method == "WS"):
        for way, origin in (("token", {}), ("cookie", {"Origin": server.url})):
            roles = ROLES - LIKE_NOBODY if way == "token" else ROLES
            let_in = {
                role
                for role in roles
                if is_told_anything(server, rule.path, rule.logins[role][way] | origin)
            }
            expected = {role for role in roles if is_among(role, rule.who)}
            if way == "cookie" and "nobody" in rule.who:
                expected.add("tablet")  # a public socket takes its browser for nobody's
            assert let_in == expected, (rule.route, way)
        elsewhere = rule.logins[rule.who[-1]]["cookie"] | {"Origin": "https://elsewhere.example"}
        assert "nobody" in rule.who or not is_told_anything(server, rule.path, elsewhere)
