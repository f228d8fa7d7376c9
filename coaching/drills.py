"""A player's own blunders, set again until they get them right."""

from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from analysis.queue import Asker
from coaching import pictures, visibility, wording
from coaching.holes import NEAR_ENOUGH, Moment, analysed, hole_of
from coaching.models import Blunder, Summary
from common.errors import NotFound, Refusal
from players.models import Player
from players.visitors import with_player

LENGTH = 5


def due(player: Player) -> QuerySet[Blunder]:
    """The latest round's worst first. One that was missed goes to the back."""
    order = (F("last_tried").asc(nulls_first=True), "-card", "-loss")
    return _blunders(player).filter(solved=False).order_by(*order)


@with_player
def drill(request: HttpRequest, player: Player) -> HttpResponse:
    """`n` counts the positions answered in this sitting."""
    answered = _number(request.GET.get("n", ""))
    left = due(player).count()
    context: dict[str, Any] = {"left": left, "answered": answered, "length": LENGTH}
    if answered < LENGTH and (blunder := due(player).first()):
        context |= {"blunder": blunder, "length": min(LENGTH, answered + left)}
        if moment := _moment(blunder, player):
            context |= {"moment": moment, "picture": pictures.puzzle(moment)}
    return render(request, "coaching/drill.html", context)


@with_player
def answer(request: HttpRequest, player: Player, blunder_id: int) -> HttpResponse:
    """A POST makes the move, and the page that follows says what each choice costs."""
    blunder = _blunders(player).filter(pk=blunder_id).first()
    if blunder is None:
        raise NotFound(_("That position is not in your drill."))
    move = (request.POST or request.GET).get("move", "")
    moment, answered = _moment(blunder, player), _number(request.GET.get("n", ""))
    if moment is None or not move:
        return redirect("drill")
    if move not in moment.move.losses:
        raise Refusal("illegal_move", _("That move is not on offer here."))
    loss = moment.move.losses[move]
    if request.method == "POST":
        # Only a page's first answer counts: after it, Back would lead to an answer already seen.
        Blunder.objects.filter(pk=blunder.pk, tries=_number(request.POST.get("tries", ""))).update(
            tries=F("tries") + 1, last_tried=timezone.now(), solved=loss < NEAR_ENOUGH
        )
        return redirect(f"{reverse('drill-answer', args=[blunder.pk])}?move={move}&n={answered}")
    context = {
        "blunder": blunder,
        "moment": moment,
        "picture": pictures.solution(moment),
        "right": loss < NEAR_ENOUGH,
        "cost": wording.cost(moment, loss),
        "better": wording.better(moment),
        # The reason sets the best move against the one played in the round.
        "reason": wording.reason(moment) if move in (moment.move.move, moment.move.best) else "",
        "answered": answered + 1,
    }
    return render(request, "coaching/drill_answer.html", context)


def _blunders(player: Player) -> QuerySet[Blunder]:
    rounds = Summary.objects.of_skill().filter(card__in=visibility.own_reviewable(player))
    mine = Blunder.objects.filter(card__in=rounds.values("card"))
    return mine.select_related("card__competition__course")


def _moment(blunder: Blunder, player: Player) -> Moment | None:
    (hole,) = analysed([hole_of(blunder.card, blunder.hole)], Asker(player.pk))
    return hole.moment(blunder.at) if hole.analysis else None


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 9 else 0
