from clubs.events import entries
from courses import cards
from tests.support import builders as make
from tests.support.world import ANYONE, MEMBERS, PLAYERS, Rule


def rules(world):
    course = make.course()
    cards.start(course, world.owner)
    in_the_club = entries.start(world.members["owner"], make.event(world.members["organiser"]))
    watch = {"card_id": in_the_club.pk}
    return [
        Rule("WS /ws/v1/courses/<code:code>/room", ANYONE, code=course.code),
        Rule("WS /ws/v1/rounds/<id:card_id>/watch", MEMBERS, **watch),
        Rule("/rounds/<id:card_id>/watch", MEMBERS, **watch),
        Rule("/watching", PLAYERS, post={"watchable": "off"}),
        Rule("POST /api/v1/me/watching", PLAYERS, post={"watchable": False}),
    ]
