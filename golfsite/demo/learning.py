"""The demo account's way up the ladder, and its first lesson."""

import random
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.utils import timezone

from analysis.jobs import Question, answer
from analysis.models import Finding
from coaching import lessons
from coaching.ladder import climbing
from coaching.models import Answer
from courses import cards, competitions, policies
from golfengine import Rules, Undo
from golfengine.scoring.par import HOLES, SHORT_HOLES
from golfsite.demo.golfers import Golfer
from players.models import Player

_MOST_MATCHES = 12


def climb_the_ladder(golfer: Golfer, chance: random.Random) -> None:
    """As far as a first win against the second rival."""
    for days in range(_MOST_MATCHES, 0, -1):
        rung = climbing.ladder_of(golfer.player).next
        if rung.level > 1 and rung.wins:
            return
        deals = chance.sample(range(1, 10**6), HOLES)
        for deal in deals[:SHORT_HOLES]:
            _work_out(Question("rival", deal, Rules.QUEENS, level=rung.level))
        match = competitions.create(
            competitions.lay_out(deals, Rules.QUEENS),
            kind=policies.kind_made_by_a_player(rung.level),
            creator=golfer.player,
            undo=Undo.FAIR,
            holes=SHORT_HOLES,
            rival=rung.level,
        )
        card, when = cards.start(match, golfer.player), timezone.now() - timedelta(days=days)
        replace(golfer, care=1).play(card, when, SHORT_HOLES)


def take_a_lesson(player: Player) -> None:
    for number in lessons.NUMBERS[: lessons.POSITIONS]:
        best = _work_out(lessons.question(number))["answer"]
        Answer.objects.create(
            player=player, kind=Answer.Kind.LESSON, number=number, level=0, move=best, right=True
        )


def _work_out(question: Question) -> Any:
    """Here and now, since no server is running to ask."""
    found = Finding(str(question), answer(question))
    Finding.objects.bulk_create([found], ignore_conflicts=True)
    return found.answer
