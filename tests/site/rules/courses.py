from functools import partial

from courses import cards
from tests.support import builders as make
from tests.support.world import ANYONE, OWNER, PLAYERS, Rule

COURSE, API = "/c/<code:code>", "/api/v1/courses/{code}"


def rules(world):
    course = make.course(creator=world.owner)
    make.play(cards.start(course, world.owner))
    card = make.play(cards.start(course, world.friend))
    rival = make.card_of(course, "Rival", [5] * 9).player_id
    rule = partial(Rule, code=course.code, card_id=card.pk, rival_id=rival)
    lobby = partial(Rule, code=make.course(creator=world.owner, together=True).code)
    terms = {"name": "Links", "deals": "1-9"}
    return [
        *(rule(route, ANYONE) for route in ("/fair-play/", "/daily/")),
        rule("/new", ANYONE, post=terms),
        rule(COURSE, ANYONE, post={"name": "Nia"}),
        rule(COURSE + "/manage", OWNER, post={"name": "Renamed"}),
        rule(COURSE + "/remove/<id:card_id>", OWNER, post={}),
        rule("/rounds/<id:card_id>/card", OWNER | {"friend"}),
        rule("/history/rivals", PLAYERS),
        rule("/history/rivals/<id:rival_id>", OWNER | {"friend"}, post={}),
        rule("POST /api/v1/courses", PLAYERS, post=terms),
        rule(f"GET {API}", ANYONE),
        rule(f"GET {API}/leaderboard", ANYONE),
        rule(f"POST {API}/rounds", PLAYERS, post={}),
        lobby(COURSE + "/start", OWNER, post={}),
        lobby(f"POST {API}/start", OWNER, post={}),
        rule("WS /ws/v1/courses/<code:code>", ANYONE),
    ]
