from functools import partial

from clubs.club import notices
from clubs.members import joining, roles
from tests.support.world import ANYONE, CLUB, MEMBERS, ORGANISERS, OWNER, PLAYERS, Rule

MEMBER = CLUB + "members/<id:member_id>"


def rules(world):
    club, olive = world.club, world.members["organiser"]
    joining.add_roster(olive, ["Listed"])
    listed = club.members.get(name="Listed")
    notices.post(olive, "Tea at four")
    roles.invite(olive, world.members["owner"], True)
    rule = partial(Rule, code=club.code, member_id=world.members["member"].pk, invite=club.invite)
    return [
        rule("/clubs/", ANYONE),
        rule("/clubs/new", ANYONE, post={"name": "Dunes", "time_zone": "UTC"}),
        # Whoever holds the secret in these is let in.
        rule("/calendar/<code:secret>.ics", ANYONE, secret=olive.calendar),
        rule("/join/<code:invite>", ANYONE, post={"name": "Nia"}),
        rule("/member/<code:secret>", ANYONE, post={}, secret=listed.link),
        *(rule(CLUB + end, MEMBERS) for end in ("", "log", "members")),
        *(rule(CLUB + end, MEMBERS) for end in ("members.csv", "members/print")),
        *(rule(CLUB + end, MEMBERS) for end in ("handicaps.csv", "handicaps/print")),
        rule(CLUB + "club.xlsx", ORGANISERS),
        rule(CLUB + "leave", MEMBERS, post={}),
        rule(CLUB + "settings", ORGANISERS, post={"name": "Renamed"}),
        rule(CLUB + "invite", ORGANISERS, post={}),
        rule(CLUB + "roster", ORGANISERS, post={"names": "Nia Lee"}, stores=False),
        rule(CLUB + "roster", ORGANISERS, post={"names": "Nia Lee", "confirmed": "1"}),
        rule(CLUB + "invitation", MEMBERS, post={}, posters=OWNER),
        rule(CLUB + "notices", ORGANISERS, post={"text": "No game this week"}),
        rule(
            CLUB + "notices/<id:notice_id>/remove",
            ORGANISERS,
            post={},
            notice_id=club.notices.latest("id").pk,
        ),
        rule(CLUB + "slips", ORGANISERS),
        rule(MEMBER, ORGANISERS, post={"name": "Renamed"}),
        rule(MEMBER, ORGANISERS, post={"duplicate": listed.pk}),
        rule(MEMBER + "/<code:action>", ORGANISERS, post={}, action="promote"),
        rule(MEMBER + "/link", ORGANISERS, post={}),
        rule("POST /api/v1/clubs", PLAYERS, post={"name": "Dunes", "time_zone": "UTC"}),
        rule("POST /api/v1/invites/{invite}", PLAYERS, post={}),
        rule("GET /api/v1/clubs/{code}", MEMBERS),
    ]
