from tests.support.world import ANYONE, TABLET, Rule


def rules(world):
    return [Rule("/", ANYONE), Rule("/healthz", ANYONE | TABLET)]
