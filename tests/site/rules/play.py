from courses import cards
from tests.support import builders as make
from tests.support.world import ANYONE, OWNER, TABLET, Rule


def rules(world):
    card = cards.start(make.course(), world.owner)
    played = make.course()
    make.score(cards.start(played, world.owner), [5] * 9)
    practice = cards.start(played, world.owner)
    public = ("/practice/", "/how-to-play/", "/offline/", "/sw.js", "/manifest.webmanifest")
    return [
        *(Rule(route, ANYONE | TABLET) for route in public),
        Rule("/rounds/<id:card_id>", OWNER, card_id=card.pk),
        Rule("/rounds/<id:card_id>/discard", OWNER, post={}, card_id=practice.pk),
        Rule("WS /ws/v1/rounds/<id:card_id>", OWNER, card_id=card.pk),
    ]
