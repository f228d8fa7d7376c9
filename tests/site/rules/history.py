from courses import cards
from tests.support import builders as make
from tests.support.world import ANYONE, PLAYERS, Rule


def rules(world):
    make.play(cards.start(make.course(), world.owner))
    return [
        Rule("/history/", ANYONE),
        Rule("/history/courses", PLAYERS),
        Rule("/history/rounds.csv", PLAYERS),
        Rule("/account/export.json", PLAYERS),
        *(
            Rule(f"GET /api/v1/me/{end}", PLAYERS)
            for end in ("rounds", "rounds.csv", "export.json")
        ),
    ]
