from identity import device_requests
from identity.device_requests import Someone
from players.models import Device
from tests.support import builders as make
from tests.support.world import ANYONE, OWNER, PLAYERS, Rule


def rules(world):
    waiting = Device.objects.create(digest="a waiting device")
    asked = device_requests.ask(waiting, Someone(world.owner, "Owner", "/"), None, make.ADDRESS)
    return [
        Rule(f"/i-am?at=/join/{world.club.invite}&name=Member", ANYONE, post={}),
        Rule("/i-am/waiting", ANYONE),
        Rule(
            "/i-am/<id:request_id>/answer",
            OWNER,
            post={"number": asked.number},
            request_id=asked.pk,
        ),
        Rule("/inbox/banners", PLAYERS),
        Rule(
            "/inbox/<id:message_id>/read",
            OWNER,
            post={},
            message_id=world.owner.messages.latest("id").pk,
        ),
        Rule("WS /ws/v1/me/inbox", PLAYERS),
    ]
