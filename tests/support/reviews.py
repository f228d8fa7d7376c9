"""Analysed rounds at the price of one hole: every hole is deal 1, and answers are remembered."""

from functools import cache

from analysis.jobs import VERSIONS, answer
from analysis.models import Finding
from analysis.queue import Asker
from coaching import summaries
from coaching.holes import holes_of
from coaching.models import Summary
from courses import stored_scores
from courses.models import Course, Scorecard
from golfengine.solver.expected.reasons import Kind
from golfengine.solver.puzzles import Problem

# On deal 1 under strict rules it scores 18. Its fourth move is a blunder: 2, when 5 is best.
QUICK_LINE = "d4d2d6ddddddd1533457d56dd5dd132d5"

_answer = cache(answer)


def play_lines(card, *lines, holes=9):
    """Play these lines, then the quick one on the remaining holes."""
    Course.objects.filter(competitions=card.competition).update(
        deal_numbers=" ".join("1" * 9), rules="strict"
    )
    card = Scorecard.objects.get(pk=card.pk)
    log = "".join(f"{line}f" for line in (*lines, *[QUICK_LINE] * 9)[:holes])
    Scorecard.objects.filter(pk=card.pk).update(
        log=log, **stored_scores.tally(card.replay().after(log))
    )
    return Scorecard.objects.get(pk=card.pk)


def work_out(*questions):
    """What the worker would do."""
    found = [Finding(str(question), _answer(question)) for question in set(questions)]
    Finding.objects.bulk_create(found, ignore_conflicts=True)


def analyse_card(card):
    for hole in holes_of(card):
        work_out(hole.question("analysis"), hole.best_question)
    assert summaries.catch_up(Scorecard.objects.filter(pk=card.pk), Asker("test"))
    return card


def sum_up(card, lost=10, luck=0, variance=100, saw_stock=False, lost_to=None):
    """Chosen totals, for tests of what is made of them. The card's log does not bear them out."""
    Summary.objects.create(
        card=card,
        version=VERSIONS["analysis"],
        hole_scores=card.hole_scores,
        saw_stock=saw_stock,
        lost=lost,
        luck=luck,
        variance=variance,
        lost_to=lost_to or {},
    )
    return card


def sum_up_all_but(analysed):
    """Spares the solver every other round. Between them they lose strokes in every known way."""
    others = summaries.lacking(Scorecard.objects.exclude(pk=analysed.pk))
    for number, card in enumerate(others):
        lost_to = {
            kind: (1 + (number + n) % 4) * len(card.scores) / 9 for n, kind in enumerate(Kind)
        }
        sum_up(card, lost=sum(lost_to.values()), luck=number % 15 - 7, lost_to=lost_to)


def problem_of(question):
    work_out(question)
    return Problem(**_answer(question))
