from courses import cards
from tests.support import builders as make
from tests.support.world import ANYONE, OWNER, TABLET, Rule


def rules(world):
    card = cards.start(make.course(), world.owner)
    public = ("/practice/", "/how-to-play/", "/offline/", "/sw.js", "/manifest.webmanifest")
    return [
        *(Rule(route, ANYONE | TABLET) for route in public),
        Rule("/rounds/<id:card_id>", OWNER, card_id=card.pk),
        Rule("WS /ws/v1/rounds/<id:card_id>", OWNER, card_id=card.pk),
    ]
