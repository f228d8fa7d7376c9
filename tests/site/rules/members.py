from functools import partial

from clubs.members import joining
from tests.support.world import ANYONE, CLUB, MEMBERS, ORGANISERS, PLAYERS, Rule

MEMBER = CLUB + "members/<id:member_id>"


def rules(world):
    club, olive = world.club, world.members["organiser"]
    joining.add_roster(olive, ["Listed"])
    listed = club.members.get(name="Listed")
    rule = partial(Rule, code=club.code, member_id=world.members["member"].pk, invite=club.invite)
    return [
        rule("/clubs/", ANYONE),
        rule("/clubs/new", ANYONE, post={"name": "Dunes", "time_zone": "UTC"}),
        # Whoever holds the secret in these is let in.
        rule("/calendar/<code:secret>.ics", ANYONE, secret=olive.calendar),
        rule("/join/<code:invite>", ANYONE, post={"name": "Nia"}),
        rule("/member/<code:link>", ANYONE, post={}, link=listed.link),
        *(rule(CLUB + end, MEMBERS) for end in ("", "log", "members")),
        rule(CLUB + "leave", MEMBERS, post={}),
        rule(CLUB + "settings", ORGANISERS, post={"name": "Renamed"}),
        rule(CLUB + "invite", ORGANISERS, post={}),
        rule(CLUB + "roster", ORGANISERS, post={"names": "Nia Lee"}, stores=False),
        rule(CLUB + "roster", ORGANISERS, post={"names": "Nia Lee", "confirmed": "1"}),
        rule(CLUB + "slips", ORGANISERS),
        rule(MEMBER, ORGANISERS, post={"name": "Renamed"}),
        rule(MEMBER, ORGANISERS, post={"duplicate": listed.pk}),
        rule(MEMBER + "/<code:action>", ORGANISERS, post={}, action="promote"),
        rule("POST /api/v1/clubs", PLAYERS, post={"name": "Dunes", "time_zone": "UTC"}),
        rule("POST /api/v1/invites/{invite}", PLAYERS, post={}),
        rule("GET /api/v1/clubs/{code}", MEMBERS),
    ]
