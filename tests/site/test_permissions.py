"""Every route, tried as everyone. A route that is not listed here fails the first test."""

import pytest

from tests.support import builders as make
from tests.support.routes import api_routes, page_routes
from tests.support.world import World

CLUB = "/clubs/<code:code>/"
EVENT = "/events/<code:code>/"
BOARDS = ("", "screen", "print", "results.csv")

PUBLIC = {
    *("/", "/healthz", "/new", "/fair-play/", "/daily/", "/c/<code:code>", "/c/<code:code>/"),
    *("/practice/", "/how-to-play/", "/offline/", "/sw.js", "/manifest.webmanifest"),
    *("/signin", "/signup", "/switch", "/recover", "/recover/mail", "/history/", "/clubs/"),
    "/clubs/new",
    # Whoever holds the secret in these is let in.
    *("/reset/<code:secret>", "/device/<code:secret>", "/calendar/<code:secret>.ics"),
    *("/join/<code:invite>", "/member/<code:link>"),
    "POST /api/v1/players",
    *(f"GET /api/v1/courses/{{code}}{end}" for end in ("", "/leaderboard")),
}
# These act on the caller alone, and name nobody else's things.
ANY_PLAYER = {
    *(f"/account/{end}" for end in ("", "password", "email", "recovery-code", "device", "name")),
    *(f"/account/{end}" for end in ("sign-out", "tokens", "bring-along", "delete")),
    *(f"/history/{end}" for end in ("statistics", "courses", "rivals")),
    *(f"POST /api/v1/{end}" for end in ("courses", "courses/{code}/rounds", "clubs")),
    *(f"GET /api/v1/me/{end}" for end in ("rounds", "rounds.csv", "export.json")),
    "POST /api/v1/invites/{invite}",
}
OWNER = {
    "/account/tokens/<id:token_id>/revoke",
    *(f"/c/<code:code>/{end}" for end in ("manage", "remove/<id:card_id>")),
    *(f"/rounds/<id:card_id>{end}" for end in ("", "/card", "/holes/<id:hole>", "/review")),
    "/rounds/<id:card_id>/review/<id:hole>/<id:at>",
    "/history/rivals/<id:rival_id>",
    "GET /api/v1/rounds/{round_id}/review",
    "GET /api/v1/courses/{code}/pro",
}
MEMBERS = {
    *(CLUB + end for end in ("", "log", "members", "handicaps", "honours", "leave")),
    CLUB + "handicaps/<id:member_id>",
    *(EVENT + end for end in (*BOARDS, "withdraw", "course")),
    *("/championships/<code:code>/" + end for end in BOARDS),
    "/seasons/<code:code>/",
    *(f"GET /api/v1/clubs/{{code}}{end}" for end in ("", "/handicaps")),
    *(f"GET /api/v1/events/{{code}}{end}" for end in ("", "/leaderboard", "/pro")),
    *(f"GET /api/v1/championships/{{code}}{end}" for end in ("", "/leaderboard")),
    "GET /api/v1/seasons/{code}",
    "POST /api/v1/events/{code}/rounds",
}
ORGANISERS = {
    *(CLUB + end for end in ("settings", "invite", "roster", "slips", "members/<id:member_id>")),
    CLUB + "members/<id:member_id>/<code:action>",
    *(f"{CLUB}{kind}/new" for kind in ("events", "series", "championships", "seasons")),
    *(EVENT + end for end in ("edit", "copy", "cancel", "admit", "admit/<id:member_id>")),
    *(f"{EVENT}{ruling}/<id:card_id>" for ruling in ("disqualify", "reinstate")),
    "/seasons/<code:code>/edit",
    *(f"POST /api/v1/clubs/{{code}}/{kind}" for kind in ("events", "series", "championships")),
    "POST /api/v1/events/{code}/admissions",
}
ALLOWED = [
    (PUBLIC, {"organiser", "member", "removed", "outsider", "nobody"}),
    (ANY_PLAYER, {"organiser", "member", "removed", "outsider"}),
    (MEMBERS, {"organiser", "member"}),
    (ORGANISERS | OWNER, {"organiser"}),
]


def test_every_route_has_a_rule():
    served = {*page_routes(), *(f"{method} {route}" for method, route in api_routes())}
    assert served == {route for routes, _ in ALLOWED for route in routes}


def turned_away(response):
    to_sign_in = response.status_code == 302 and response.url.startswith("/signin?next=")
    return to_sign_in or response.status_code in (401, 403, 404)


@pytest.mark.django_db
@pytest.mark.parametrize("role", ["organiser", "member", "removed", "outsider", "nobody"])
def test_each_route_lets_in_just_those_it_should(role, clock, settings, idle_solver):
    settings.EMAIL_HOST = "localhost"
    world = World(clock)
    make.signed_in(world.players["organiser"]).get(world.path(EVENT))
    for routes, roles in ALLOWED:
        for route in sorted(routes):
            answers = [
                (r, changed) for r, changed in world.answers(route, role) if r.status_code != 405
            ]
            assert answers, route
            assert all(response.status_code < 500 for response, _ in answers), route
            if role in roles:
                assert not turned_away(answers[0][0]), route
                continue
            for response, changed in answers:
                assert turned_away(response), route
                assert not changed, route
                # Only a member is told that there is something there.
                if role in ("removed", "outsider") and route in MEMBERS | ORGANISERS:
                    assert response.status_code == 404, route
