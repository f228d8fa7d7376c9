from functools import partial

from clubs.contests import managing
from clubs.events import entries, rulings
from tests.support import builders as make
from tests.support.world import ANYONE, BOARDS, CLUB, MEMBERS, ORGANISERS, TABLET, Rule, window

EVENT, API = "/events/<code:code>/", "/api/v1/events/{code}"


def rules(world):
    olive = world.members["organiser"]
    event, over = make.event(olive), make.event(olive, name="Over")
    card = make.play(entries.start(world.members["member"], event), holes=2)
    ruled_out = make.enter(world.members["member"], over, [5] * 9)
    rulings.disqualify(olive, over, ruled_out.pk, "Was told the cards")
    world.close(over)
    fresh, pair = make.event(olive, name="Fresh", skins=True), [olive, world.members["member"]]
    teams = {"count": 1, "teams": [{"name": "Pair", "players": [m.player_id for m in pair]}]}
    managing.publish(olive, over, on=True)
    unstarted = partial(Rule, code=fresh.code)
    late = make.member(olive, "Late")
    in_club = partial(Rule, code=world.club.code)
    live = partial(Rule, code=event.code, card_id=card.pk, member_id=late.pk)
    closed = partial(Rule, code=over.code, card_id=ruled_out.pk)
    terms, reason = {"name": "New", **window()}, {"reason": "A ruling"}
    return [
        in_club(CLUB + "new", ORGANISERS, post=terms),
        in_club("POST /api/v1/clubs/{code}/events", ORGANISERS, post=terms),
        in_club("WS /ws/v1/clubs/<code:code>", MEMBERS),
        live(EVENT, MEMBERS, post={}),
        *(closed(EVENT + end, MEMBERS) for end in BOARDS),
        live(EVENT + "withdraw", MEMBERS, post={}),
        closed(EVENT + "course", MEMBERS, post={}),
        live(EVENT + "edit", ORGANISERS, post={"name": "Renamed"}),
        live(EVENT + "copy", ORGANISERS, post={}),
        live(EVENT + "nudge", ORGANISERS, post={}),
        live(EVENT + "close", ORGANISERS, post={}),
        live(EVENT + "publish", ORGANISERS, post={}),
        closed(EVENT + "rename", ORGANISERS, post={"name": "Renamed"}),
        Rule("/results/<code:secret>", ANYONE, secret=over.public),
        unstarted(EVENT + "delete", ORGANISERS, post={}),
        unstarted(EVENT + "teams", ORGANISERS, post={"balance": "1"}),
        unstarted(f"POST {API}/teams", ORGANISERS, post=teams),
        *(unstarted(f"GET {API}/{end}", MEMBERS) for end in ("teams", "skins")),
        unstarted("WS /ws/v1/events/<code:code>/boards/<code:tab>", MEMBERS, tab="skins"),
        live(EVENT + "cancel", ORGANISERS, post={}),
        live(EVENT + "admit", ORGANISERS, post={}),
        live(EVENT + "admit/<id:member_id>", ORGANISERS, post={}),
        live(EVENT + "disqualify/<id:card_id>", ORGANISERS, post=reason),
        closed(EVENT + "reinstate/<id:card_id>", ORGANISERS, post=reason),
        *(closed(f"GET {API}{end}", MEMBERS) for end in ("", "/pro")),
        closed(f"GET {API}/leaderboard", MEMBERS | TABLET, hidden=True),
        live(f"POST {API}/rounds", MEMBERS, post={}),
        live(f"POST {API}/admissions", ORGANISERS, post={"player": late.player_id}),
        *(live(f"WS /ws/v1/events/<code:code>{end}", MEMBERS) for end in ("", "/gross", "/net")),
    ]
