from clubs.club import notices
from tests.support.push import Browser
from tests.support.world import PLAYERS, Rule


def rules(world):
    notices.post(world.members["organiser"], "The clubhouse is shut on Monday.")
    subscription, ids = Browser().subscription, world.owner.messages.latest("id").pk
    form = {"endpoint": subscription["endpoint"], **subscription["keys"]}
    return [
        Rule("/inbox/", PLAYERS),
        Rule("/inbox/seen", PLAYERS, post={"ids": ids}),
        Rule("/inbox/choices", PLAYERS, post={"hour": "18"}),
        Rule("/inbox/push", PLAYERS, post=form),
        Rule("GET /api/v1/me/inbox", PLAYERS),
        Rule("POST /api/v1/me/inbox/read", PLAYERS, post={}),
        Rule("GET /api/v1/me/push", PLAYERS),
        Rule("POST /api/v1/me/push", PLAYERS, post=subscription),
    ]
