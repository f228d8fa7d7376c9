from functools import partial

from analysis.jobs import Question
from courses import cards
from tests.support import builders as make
from tests.support.reviews import work_out
from tests.support.world import ANYONE, OWNER, Rule


def rules(world):
    card = make.play(cards.start(make.course(holes=3, rival=1), world.owner), holes=1)
    work_out(Question("rival", 1, "strict", level=1))
    rule = partial(Rule, card_id=card.pk, round_id=card.pk, hole=1)
    return [
        Rule("/learn/ladder", ANYONE, post={"name": "Zed", "level": 1}),
        rule("/rounds/<id:card_id>/holes/<id:hole>/rival", OWNER),
        rule("GET /api/v1/rounds/{round_id}/rival", OWNER),
    ]
