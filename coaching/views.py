"""The review of a round or of a practice hole, and trying one of its moves again."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from analysis import findings
from analysis.queue import Asker
from coaching import (
    fair_play,
    hindsight,
    lessons,
    pictures,
    practice,
    problems,
    summaries,
    visibility,
    wording,
)
from coaching.holes import NEAR_ENOUGH, Hole, Moment, analysed, costliest, hole_of, holes_of
from courses.models import Scorecard
from golfengine.game.position import DRAW
from golfengine.solver.expected.lines import MISTAKE
from golfengine.solver.expected.reasons import Kind
from players.models import Player
from players.visitors import with_player


@with_player
def review(request: HttpRequest, player: Player, card_id: int) -> HttpResponse:
    card, asker = visibility.reviewable_card(player, card_id), Asker(player.pk)
    played = holes_of(card)
    # Hindsight follows from the stock's order, so it waits for the seal to end.
    questions = [] if card.competition.secret else [hole.best_question for hole in played]
    known = findings.ask(questions, asker)
    holes = analysed(played, asker)
    if summaries.lacking(Scorecard.objects.filter(pk=card.pk)).exists():
        summaries.keep(card, holes)
    means = hindsight.field_means(card, fewest=2)
    bests = [known[each] for each in questions] if len(known) == len(set(questions)) else None
    context = _verdict(holes, lambda each: reverse("try-again", args=_place(card, each)))
    context |= {
        "card": card,
        "mine": card.player_id == player.pk,
        "waiting": not context["ready"] or bests is None,
        "rows": [(hole, card.scores[n], means and means[n]) for n, hole in enumerate(holes)],
        "field": bool(means),
        "bests": bests,
        "best": sum(bests or []),
        "played_before": summaries.played_before(card),
    }
    if card.competition.closed and (event := visibility.organised_event(player, card)):
        context |= {"event": event, "standing": fair_play.report(event, asker).line_of(card)}
    return render(request, "coaching/review.html", context)


def review_hole(request: HttpRequest) -> HttpResponse:
    hole, best = practice.reviewed(request)
    query = practice.query(hole)
    context = _verdict([hole], lambda each: f"{reverse('try-hole')}?{query}&at={each.at}")
    context |= {
        "waiting": not context["ready"] or best is None,
        "hole": hole,
        "score": hole.start.after(hole.line).score,
        "best": best,
        "replay": f"{reverse('replay-hole')}?{query}",
    }
    return render(request, "coaching/review_hole.html", context)


@with_player
def try_again(
    request: HttpRequest, player: Player, card_id: int, hole: int, at: int
) -> HttpResponse:
    card = visibility.reviewable_card(player, card_id)
    (found,) = analysed([hole_of(card, hole)], Asker(player.pk))
    title = _("Hole %(hole)s, move %(move)s") % {"hole": hole, "move": at + 1}
    back = f"{reverse('review', args=[card.pk])}#move-{hole}-{at + 1}"
    return _try(request, found, at, title, back, sealed=card.competition.secret)


def try_hole(request: HttpRequest) -> HttpResponse:
    at = practice.number(request, "at")
    hole = practice.reviewed(request)[0]
    back = f"{reverse('review-hole')}?{practice.query(hole)}#move-1-{at + 1}"
    return _try(request, hole, at, _("Move %(move)s") % {"move": at + 1}, back)


def _verdict(holes: Sequence[Hole], try_url: Callable[[Moment], str]) -> dict[str, Any]:
    analyses = [hole.analysis for hole in holes if hole.analysis]
    if len(analyses) < len(holes):
        return {"ready": False, "done": len(analyses)}
    lost, luck = sum(each.lost for each in analyses), sum(each.luck for each in analyses)
    return {
        "ready": True,
        "done": len(analyses),
        "highlights": _highlights(holes),
        "lost": lost,
        "luck": round(luck, 1),
        "luck_size": abs(luck),
        "expected": round(sum(each.score for each in analyses) - lost - luck),
        "took_back_a_turn": any(hole.took_back_a_turn for hole in holes),
        "moments": [
            {
                "moment": moment,
                "picture": pictures.mistake(moment),
                "better": wording.better(moment.problem),
                "reason": wording.reason(moment.problem, moment.move.reason),
                "futures": pictures.futures(moment.problem, moment.move.move, moment.move.reason),
                "url": try_url(moment),
            }
            for moment in costliest(holes)
        ],
    }


def _highlights(holes: Sequence[Hole]) -> dict[str, Any]:
    """What went well, and the kind of mistake that cost most."""
    moves = [moment.move for hole in holes for moment in hole.moments]
    choices = [move for move in moves if len(move.losses.keys() - {DRAW}) > 1]
    costs = summaries.lost_to(holes)
    costs.pop(Kind.POSITION, None)
    worst = max(costs, key=costs.__getitem__, default=None)
    found: dict[str, Any] = {
        "cleared": sum(hole.analysis.score <= 0 for hole in holes if hole.analysis),
        "choices": len(choices),
        "chosen_well": sum(move.loss < NEAR_ENOUGH for move in choices),
        "longest_run": max((len(run) for h in holes for run in h.line.split(DRAW)), default=0),
    }
    if worst and costs[worst] >= MISTAKE:
        lesson = next((each for each in lessons.LESSONS if each.idea is worst), None)
        found["work_on"] = wording.KINDS[worst]
        found["lesson"] = lesson and lessons.first_of(lesson)
    return found


def _try(
    request: HttpRequest, hole: Hole, at: int, title: str, back: str, *, sealed: bool = False
) -> HttpResponse:
    onward = (_("Back to the review"), back)
    setting = problems.Setting(heading=title, back=back, onward=lambda right: onward, sealed=sealed)
    return problems.page(request, hole.problem(at), setting)


def _place(card: Scorecard, moment: Moment) -> list[int]:
    return [card.pk, moment.hole.number, moment.at]
