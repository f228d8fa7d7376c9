from functools import partial

from coaching import lessons
from coaching.models import Blunder
from coaching.puzzles import DAILY_LEVEL, Step
from courses import cards
from tests.support import builders as make
from tests.support.reviews import QUICK_LINE, analyse_card, play_lines, work_out
from tests.support.world import ANYONE, ORGANISERS, OWNER, PLAYERS, Rule

FINISHERS = OWNER | {"friend"}


def rules(world):
    course = make.course()
    card = play_lines(cards.start(course, world.owner))
    make.play(cards.start(course, world.friend))
    analyse_card(card)
    blunder = Blunder.objects.filter(card=card).earliest("hole", "at")
    event = make.event(world.members["organiser"])
    make.enter(world.members["member"], event, [5] * 9)
    world.close(event)
    rule = partial(Rule, code=course.code, card_id=card.pk, round_id=card.pk, hole=1, at=blunder.at)
    hole = f"?deal=1&line={QUICK_LINE}&at={blunder.at}"
    practice = [Rule(route, ANYONE) for route in ("/review", "/review/try", "/review/replay")]
    for each in practice:
        each.path += hole
    work_out(Step(20260301, DAILY_LEVEL).question, Step(1, 1).question, lessons.question(1))
    answering = partial(Rule, who=ANYONE, post={"move": "d"})
    return [
        *practice,
        rule("/learn/", ANYONE),
        rule("/history/statistics", PLAYERS),
        rule("/history/drill", PLAYERS),
        Rule("/learn/first-hole", ANYONE),
        answering("/learn/daily/<id:number>", number=20260301),
        answering("/learn/puzzles/<id:number>/<id:level>", number=1, level=1),
        answering("/learn/lessons/<id:number>", number=1),
        rule(
            "/history/drill/<id:blunder_id>",
            OWNER,
            post={"move": "d"},
            blunder_id=blunder.pk,
        ),
        rule("/rounds/<id:card_id>/holes/<id:hole>", FINISHERS),
        rule("/rounds/<id:card_id>/review", OWNER),
        rule("/rounds/<id:card_id>/review/<id:hole>/<id:at>", OWNER),
        rule("/rounds/<id:card_id>/review/<id:hole>/<id:at>/try", OWNER),
        rule("/events/<code:code>/cards", ORGANISERS, code=event.code),
        rule("GET /api/v1/rounds/{round_id}/review", OWNER),
        rule("GET /api/v1/rounds/{round_id}/analysis", OWNER),
        rule("GET /api/v1/courses/{code}/pro", FINISHERS),
    ]


def sealed(scene):
    return {"blunder_id": 1, "number": 1, "level": 1}
