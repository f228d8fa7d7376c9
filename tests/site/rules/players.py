from players import accounts, links
from players.models import OneUseLink
from tests.support.server import PASSWORD
from tests.support.world import ANYONE, OWNER, PLAYERS, Rule


def rules(world):
    owner, purpose = world.owner, OneUseLink.Purpose
    accounts.set_email(owner, "owner@example.org")
    who, sure, new = {"username": owner.username}, {"current": PASSWORD}, {"password": "bunker-99"}
    code = accounts.new_recovery_code(owner)
    return [
        Rule("/signin", ANYONE, post=who | {"password": PASSWORD}),
        Rule("/signup", ANYONE, post={"name": "Nia", "username": "nia", **new}),
        Rule("/switch", ANYONE, post={}),
        Rule("/recover", ANYONE, post=who | new | {"code": code}),
        Rule("/recover/mail", ANYONE, post=who),
        Rule("/reset/<code:secret>", ANYONE, post=new, secret=links.issue(owner, purpose.RESET)),
        Rule("/device/<code:secret>", ANYONE, post={}, secret=links.issue(owner, purpose.DEVICE)),
        Rule("POST /api/v1/players", ANYONE, post={"name": "Nia", "username": "nia", **new}),
        # These act on the caller alone.
        Rule("/account/", PLAYERS),
        Rule("/account/password", PLAYERS, post=sure | new),
        Rule("/account/email", PLAYERS, post=sure | {"email": "new@example.org"}),
        Rule("/account/recovery-code", PLAYERS, post=sure),
        Rule("/account/recovery-code/new", PLAYERS),
        Rule("/account/seen", PLAYERS, post={}, stores=False),
        Rule("/account/device", PLAYERS, post={}),
        Rule("/account/sign-out", PLAYERS, post={}),
        Rule("/account/tokens", PLAYERS, post={"name": "Script"}),
        Rule("/account/name", PLAYERS, post={"name": "Nia"}),
        Rule("/account/bring-along", PLAYERS),
        Rule("/account/delete", PLAYERS, post=sure),
        Rule(
            "/account/tokens/<id:token_id>/revoke", OWNER, post={}, token_id=owner.tokens.get().pk
        ),
    ]
