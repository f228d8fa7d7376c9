"""The club pro's card: a mark to beat, fetched by each viewer and never part of a board."""

from itertools import takewhile

from django.utils.translation import gettext as _
from ninja import Schema

from analysis import findings
from analysis.jobs import Question
from analysis.queue import Asker
from common.errors import Forbidden
from courses import cards
from courses.models import Competition
from golfengine.scoring.par import points
from players.models import Player


class ProCard(Schema):
    """`scores` fills in hole by hole; ask again until `ready`."""

    ready: bool
    scores: list[int]
    points: int


def require_study(competition: Competition, player: Player | None) -> None:
    if competition.secret:
        raise Forbidden("sealed", _("This course is sealed. It opens up when it closes."))
    if not cards.may_study(competition, player):
        raise Forbidden(
            "not_finished", _("This opens up once you have finished your ranked round.")
        )


def pro_card(competition: Competition, player: Player | None) -> ProCard:
    require_study(competition, player)
    questions = [Question("pro", deal, competition.course.rules) for deal in competition.deals]
    known = findings.ask(questions, Asker(player.pk if player else None))
    scores = [known[question] for question in takewhile(known.__contains__, questions)]
    return ProCard(
        ready=len(scores) == len(questions), scores=scores, points=sum(map(points, scores))
    )
