from functools import partial

from clubs.members import joining
from clubs.tablets import playing
from tests.support import builders as make
from tests.support.server import PASSWORD
from tests.support.world import CLUB, ORGANISERS, OWNER, TABLET, Rule

MEMBER = "/tablet/members/<id:member_id>/"


def rules(world):
    olive, owner = world.members["organiser"], world.members["owner"]
    joining.add_roster(olive, ["Listed"])
    event, another = make.event(olive), make.event(olive)
    card = playing.start(owner, event)
    club = partial(Rule, code=world.club.code, member_id=owner.pk, tablet_id=world.tablet.pk)
    tablet = partial(Rule, code=another.code, member_id=owner.pk, card_id=card.pk)
    listed = world.club.members.get(name="Listed").entrant
    organiser = {"username": world.organiser.username, "password": PASSWORD}
    return [
        club(CLUB + "tablets", ORGANISERS, post={"member": world.members["member"].pk}),
        club(CLUB + "tablets/new", ORGANISERS, post={}),
        club(CLUB + "tablets/<id:tablet_id>/end", ORGANISERS, post={}),
        club(CLUB + "tablets/members/<id:member_id>/remove", ORGANISERS, post={}),
        club("POST /api/v1/clubs/{code}/tablets", ORGANISERS, post={"players": [listed]}),
        tablet("GET /api/v1/tablet", TABLET),
        tablet("POST /api/v1/tablet/rounds", TABLET, post={"event": event.code, "player": listed}),
        tablet("WS /ws/v1/rounds/<id:card_id>", OWNER | TABLET),
        tablet(MEMBER + "events", TABLET),
        tablet(MEMBER + "events/<code:code>", TABLET, post={}),
        tablet(MEMBER + "rounds/<id:card_id>", TABLET),
        tablet("/tablet/boards/<code:code>", TABLET, code=event.code),
        tablet("/tablet/organiser", TABLET, post=organiser),
        # Last, since looking at these ends the owner's turn.
        tablet(MEMBER, TABLET, post={}),
        tablet("/tablet/", TABLET),
    ]


def sealed(scene):
    return {"boards": scene.events}
