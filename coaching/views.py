"""The review of a round or of a practice hole, and trying one of its moves again."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from analysis import findings
from analysis.queue import Asker
from coaching import fair_play, hindsight, pictures, practice, summaries, visibility, wording
from coaching.holes import NEAR_ENOUGH, Hole, Moment, analysed, costliest, hole_of, holes_of
from courses.models import Scorecard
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
        "ready": context["ready"] and bests is not None,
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
        "ready": context["ready"] and best is not None,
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
    return _puzzle(request, found, at, title, back)


def try_hole(request: HttpRequest) -> HttpResponse:
    at = practice.number(request, "at")
    hole = practice.reviewed(request)[0]
    back = f"{reverse('review-hole')}?{practice.query(hole)}#move-1-{at + 1}"
    return _puzzle(request, hole, at, _("Move %(move)s") % {"move": at + 1}, back)


def _verdict(holes: Sequence[Hole], try_url: Callable[[Moment], str]) -> dict[str, Any]:
    analyses = [hole.analysis for hole in holes if hole.analysis]
    if len(analyses) < len(holes):
        return {"ready": False, "done": len(analyses)}
    lost, luck = sum(each.lost for each in analyses), sum(each.luck for each in analyses)
    return {
        "ready": True,
        "done": len(analyses),
        "lost": lost,
        "luck": round(luck, 1),
        "luck_size": abs(luck),
        "expected": round(sum(each.score for each in analyses) - lost - luck),
        "took_back_a_turn": any(hole.took_back_a_turn for hole in holes),
        "moments": [
            {
                "moment": moment,
                "picture": pictures.mistake(moment),
                "better": wording.better(moment),
                "reason": wording.reason(moment),
                "url": try_url(moment),
            }
            for moment in costliest(holes)
        ],
    }


def _puzzle(request: HttpRequest, hole: Hole, at: int, title: str, back: str) -> HttpResponse:
    """Each choice is added to the address, so Back and a reload both do what they should."""
    context: dict[str, Any] = {"title": title, "back": back, "rules": hole.rules}
    if hole.analysis:
        moment = hole.moment(at)
        losses = moment.move.losses
        tried = [move for move in request.GET.getlist("move") if move in losses]
        found = next((move for move in tried if losses[move] < NEAR_ENOUGH), None)
        kept = [
            (name, request.GET[name]) for name in (*practice.FIELDS, "at") if name in request.GET
        ]
        context |= {
            "moment": moment,
            "found": found,
            "picture": pictures.solution(moment) if found else pictures.puzzle(moment, tried),
            "cost": tried and wording.cost(moment, losses[tried[-1]]),
            "reason": wording.reason(moment) if found == moment.move.best else "",
            "kept": kept + [("move", move) for move in dict.fromkeys(tried)],
        }
    return render(request, "coaching/try_again.html", context)


def _place(card: Scorecard, moment: Moment) -> list[int]:
    return [card.pk, moment.hole.number, moment.at]
