from functools import partial

from clubs.night import codes
from tests.support import builders as make
from tests.support.world import ANYONE, CLUB, MEMBERS, ORGANISERS, Rule

EVENT = "/events/<code:code>/"


def rules(world):
    olive = world.members["organiser"]
    event, over = make.event(olive), make.event(olive, name="Over")
    make.enter(world.members["member"], over, [5] * 9)
    world.close(over)
    live, closed = partial(Rule, code=event.code), partial(Rule, code=over.code)
    arrival = {"name": "Nia", "play": event.pk}
    return [
        Rule(CLUB + "night", ORGANISERS, post={}, code=world.club.code),
        Rule("/join/<code:invite>", ANYONE, post=arrival, invite=codes.code_for(event)),
        live(EVENT + "night", ORGANISERS, post={"do": "extend"}),
        live(EVENT + "tee", MEMBERS, post={}),
        closed(EVENT + "card", MEMBERS),
        closed(EVENT + "sheet", MEMBERS),
    ]
