from courses import cards
from tests.support import builders as make
from tests.support.world import OWNER, Rule


def rules(world):
    course = make.course()
    for player in (world.owner, world.friend):
        make.score(cards.start(course, player), [5] * 9)
    cards.start(course, world.member)
    routes = ("/c/<code:code>/rematch", "POST /api/v1/courses/{code}/rematch")
    return [Rule(route, OWNER | {"friend"}, post={}, code=course.code) for route in routes]
