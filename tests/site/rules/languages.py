from tests.support.world import ANYONE, Rule


def rules(world):
    return [Rule("/language", ANYONE, post={"language": "en-gb"}, stores=False)]
