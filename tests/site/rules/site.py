from tests.support.world import ANYONE, Rule


def rules(world):
    return [Rule(route, ANYONE) for route in ("/", "/healthz")]
