from functools import partial

from tests.support.world import CLUB, MEMBERS, ORGANISERS, Rule


def rules(world):
    rule = partial(Rule, code=world.club.code, member_id=world.members["member"].pk)
    return [
        rule(CLUB + "handicaps", MEMBERS),
        rule(CLUB + "handicaps/<id:member_id>", MEMBERS, post={"value": "12"}, posters=ORGANISERS),
        rule("GET /api/v1/clubs/{code}/handicaps", MEMBERS),
    ]
