from functools import partial

from clubs.championships import planning as championships
from tests.support import builders as make
from tests.support.world import BOARDS, MEMBERS, ORGANISERS, Rule, window

PAGE, API = "/championships/<code:code>", "/api/v1/championships/{code}"


def rules(world):
    championship = championships.create(world.members["organiser"], make.terms(), 2, 1)
    in_club, rule = partial(Rule, code=world.club.code), partial(Rule, code=championship.code)
    terms = {"name": "Cup", "rounds": 2, "days_apart": 7, "cut_size": 4, "cut_after": 1, **window()}
    return [
        in_club("POST /api/v1/clubs/{code}/championships", ORGANISERS, post=terms),
        *(rule(f"{PAGE}/{end}", MEMBERS) for end in ("", *BOARDS)),
        rule(f"{PAGE}/cut", ORGANISERS, post={"cut_size": 3, "cut_after": 1}),
        rule(f"{PAGE}/rename", ORGANISERS, post={"name": "Renamed"}),
        *(rule(f"{PAGE}/{end}", ORGANISERS, post={}) for end in ("publish", "delete")),
        *(rule(f"GET {API}{end}", MEMBERS) for end in ("", "/leaderboard")),
        *(rule(f"WS /ws/v1{PAGE}{end}", MEMBERS) for end in ("", "/gross", "/net")),
        rule(f"WS /ws/v1{PAGE}/boards/<code:tab>", MEMBERS, tab="gross"),
    ]
