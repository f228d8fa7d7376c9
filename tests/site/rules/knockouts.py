from functools import partial

from clubs.knockouts import planning
from tests.support import builders as make
from tests.support.world import BOARDS, MEMBERS, ORGANISERS, Rule, window

PAGE = "/knockouts/<code:code>/"


def rules(world):
    players = [world.members[role] for role in ("organiser", "member", "owner")]
    knockout = planning.create(players[0], make.terms(), players, 1)
    match = knockout.events.earliest("id").matches.get(slot=1)
    rule = partial(Rule, code=knockout.code, match_id=match.pk, tab="bracket")
    terms = {"name": "Cup", "players": [each.player_id for each in players], **window()}
    return [
        Rule("POST /api/v1/clubs/{code}/knockouts", ORGANISERS, post=terms, code=world.club.code),
        rule("GET /api/v1/knockouts/{code}", MEMBERS),
        *(rule(PAGE + end, MEMBERS) for end in ("", *BOARDS)),
        *(rule(PAGE + end, ORGANISERS, post={}) for end in ("publish", "delete")),
        rule(PAGE + "rename", ORGANISERS, post={"name": "Renamed"}),
        rule(
            PAGE + "award/<id:match_id>",
            ORGANISERS,
            post={"winner": match.first_id, "reason": "Ill"},
        ),
        rule(f"WS /ws/v1{PAGE}boards/<code:tab>", MEMBERS),
    ]


def sealed(scene):
    players = [scene.finisher.id, scene.player.id]
    return {
        "knockouts": scene.club.event("knockouts", players=players),
        "match_id": 1,
        "tab": "bracket",
    }
