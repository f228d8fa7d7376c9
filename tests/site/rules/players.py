from players import accounts, device_codes, links
from players.models import OneUseLink
from tests.support import builders as make
from tests.support.server import PASSWORD
from tests.support.world import ANYONE, OWNER, PLAYERS, Rule


def rules(world):
    owner, purpose = world.owner, OneUseLink.Purpose
    accounts.set_email(owner, "owner@example.org")
    who, sure, new = {"username": owner.username}, {"current": PASSWORD}, {"password": "bunker-99"}
    code = accounts.new_recovery_code(owner)
    device_code = device_codes.issue(owner)
    make.login_cookie(owner)
    other_device = owner.devices.latest("id")
    return [
        Rule("/signin", ANYONE, post=who | {"password": PASSWORD}),
        Rule("/signup", ANYONE, post={"name": "Nia", "username": "nia", **new}),
        Rule("/switch", ANYONE, post={}),
        Rule("/recover", ANYONE, post=who | new | {"code": code}),
        Rule("/recover/mail", ANYONE, post=who),
        Rule("/reset/<code:secret>", ANYONE, post=new, secret=links.issue(owner, purpose.RESET)),
        Rule("/device/<code:secret>", ANYONE, post={}, secret=device_code),
        Rule("POST /api/v1/players", ANYONE, post={"name": "Nia", "username": "nia", **new}),
        # These act on the caller alone.
        Rule("/account/", PLAYERS),
        Rule("/account/password", PLAYERS, post=sure | new),
        Rule("/account/email", PLAYERS, post=sure | {"email": "new@example.org"}),
        Rule("/account/recovery-code", PLAYERS, post=sure),
        Rule("/account/recovery-code/new", PLAYERS),
        Rule("/account/seen", PLAYERS, post={}, stores=False),
        Rule("/account/device", PLAYERS, post={}),
        Rule("/switch/forget", PLAYERS, post={}),
        Rule("POST /api/v1/me/device-code", PLAYERS, post={}),
        Rule("POST /api/v1/devices", ANYONE, post={"code": device_code}),
        Rule("/account/devices/<id:device_id>/sign-out", OWNER, post={}, device_id=other_device.pk),
        Rule("/account/sign-out", PLAYERS, post={}),
        Rule("/account/tokens", PLAYERS, post={"name": "Script"}),
        Rule("/account/name", PLAYERS, post={"name": "Nia"}),
        Rule("/account/bring-along", PLAYERS),
        Rule("/account/delete", PLAYERS, post=sure),
        Rule(
            "/account/tokens/<id:token_id>/revoke", OWNER, post={}, token_id=owner.tokens.get().pk
        ),
    ]
