from courses import cards, competitions
from friends.groups import membership
from tests.support import builders as make
from tests.support import phones
from tests.support.world import ANYONE, OWNER, PLAYERS, Rule

IN_GROUP = OWNER | {"friend"}
GROUP = "/groups/<code:code>/"


def rules(world):
    group = membership.create(world.owner, "The Lees")
    maker, friend = group.members.get(), membership.join(group, world.friend)
    membership.remove(maker, membership.join(group, world.removed))
    lost = membership.join(group, make.guest("Gran"))
    make.play(cards.start(competitions.today(), lost.player))
    taken = membership.create(world.friend, "The Others").members.get()
    phones.new_phone(membership.join(taken.group, make.guest("Voucher")), taken)
    today = {"date": str(competitions.current_day())}
    here = {"hidden": True, "code": group.code}
    return [
        Rule("/groups/new", ANYONE, post={"name": "The Rays", "your_name": "Nia"}),
        Rule("/g/<code:invite>", ANYONE, post={"name": "Nia"}, invite=group.invite),
        Rule("/g/back/<code:secret>", ANYONE, post={}, secret=phones.lost_link(maker, lost)),
        Rule(GROUP, IN_GROUP, **here),
        Rule(f"{GROUP}table", IN_GROUP, **here),
        Rule(f"{GROUP}members", IN_GROUP, post={"name": "The Leas"}, posters=OWNER, **here),
        Rule(f"{GROUP}winners", IN_GROUP, **here),
        Rule(f"{GROUP}terms", OWNER, post={"holes": "3"}, **here),
        Rule(
            f"{GROUP}nudge/<id:player_id>", IN_GROUP, post=today, player_id=world.friend.pk, **here
        ),
        Rule(f"{GROUP}leave", IN_GROUP, post={}, **here),
        Rule(f"{GROUP}invite", OWNER, post={}, **here),
        *(
            Rule(
                f"{GROUP}members/<id:member_id>/{end}", OWNER, post={}, member_id=friend.pk, **here
            )
            for end in ("remove", "link")
        ),
        Rule(f"{GROUP}same-person?member={friend.pk}&member={lost.pk}", OWNER, post={}, **here),
        Rule("/groups/undo/<id:member_id>", {"friend"}, post={}, member_id=taken.pk),
        Rule("POST /api/v1/groups", PLAYERS, post={"name": "The Rays"}),
        Rule(
            "POST /api/v1/group-invites/{invite}",
            PLAYERS - {"removed"},
            post={},
            invite=group.invite,
        ),
        Rule("GET /api/v1/groups/{code}/daily", IN_GROUP, **here),
        Rule("GET /api/v1/groups/{code}/week", IN_GROUP, **here),
        Rule("GET /api/v1/groups/{code}/table", IN_GROUP, **here),
    ]


def sealed(scene):
    group = scene.finisher.post("/groups", name="The Lees")
    scene.player.post(f"/group-invites/{group['invite']}")
    return {"groups": group["code"]}
