"""A computer rival's holes. They are asked for early, so that they are ready when wanted."""

from itertools import takewhile
from typing import NamedTuple

from analysis import findings
from analysis.jobs import Question
from analysis.queue import Asker
from courses.models import Competition
from golfengine import Position


class Played(NamedTuple):
    line: str
    score: int


def holes(competition: Competition, level: int, player_id: int | None) -> list[Played]:
    """As far as they have been worked out. Show a player only those that they have finished."""
    rules = competition.course.rules
    questions = [Question("rival", deal, rules, level=level) for deal in competition.deals]
    known = findings.ask(questions, Asker(player_id))
    return [
        Played(known[each], Position.deal(each.deal, rules).after(known[each]).score)
        for each in takewhile(known.__contains__, questions)
    ]
