from tests.support.world import ANYONE, TABLET, Rule


def rules(world):
    return [Rule("/language", ANYONE | TABLET, post={"language": "en-gb"}, stores=False)]
