from functools import partial

from analysis.jobs import Question, answer
from analysis.models import Finding
from courses import cards
from tests.support import builders as make
from tests.support.world import OWNER, PLAYERS, Rule

FINISHERS = OWNER | {"friend"}


def rules(world):
    course = make.course()
    card = make.play(cards.start(course, world.owner))
    make.play(cards.start(course, world.friend))
    question = Question("review", 1, "strict", card.hole_logs[0])
    found, _ = Finding.objects.get_or_create(
        pk=str(question), defaults={"answer": answer(question)}
    )
    at = found.answer["drops"][0]["at"]
    rule = partial(Rule, code=course.code, card_id=card.pk, round_id=card.pk, hole=1, at=at)
    return [
        rule("/history/statistics", PLAYERS),
        rule("/rounds/<id:card_id>/holes/<id:hole>", FINISHERS),
        rule("/rounds/<id:card_id>/review", OWNER),
        rule("/rounds/<id:card_id>/review/<id:hole>/<id:at>", OWNER),
        rule("GET /api/v1/rounds/{round_id}/review", OWNER),
        rule("GET /api/v1/courses/{code}/pro", FINISHERS),
    ]
