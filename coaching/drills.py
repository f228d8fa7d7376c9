"""A player's own blunders, a few a day, set again on later days until they get them right."""

from datetime import datetime, time
from typing import NamedTuple

from django.db.models import Exists, F, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from analysis.queue import Asker
from coaching import problems, skill, summaries, visibility
from coaching.holes import analysed, hole_of
from coaching.models import Blunder, Summary
from common.errors import NotFound
from common.prepared import Prepared
from courses.competitions import day_for
from players.devices import zone_of
from players.models import Player
from players.visitors import with_player

LENGTH = 5


class Drill(NamedTuple):
    """One day's, which began at `midnight`."""

    player: Player
    midnight: datetime
    done: int
    length: int

    @property
    def left(self) -> int:
        return max(0, self.length - self.done)

    @property
    def due(self) -> QuerySet[Blunder]:
        """Earlier misses first, and then the latest round's worst."""
        order = F("last_tried").asc(nulls_last=True), "-card", "-loss", "pk"
        return _waiting(self.player.pk, self.midnight).order_by(*order)


def todays(request: HttpRequest, player: Player) -> Drill:
    midnight = datetime.combine(day_for(request), time.min, zone_of(request))
    done, more = (len(each(player.pk, midnight)) for each in (_tried, _a_few_waiting))
    # The address holds the length that it began with, since a review may add blunders meanwhile.
    began_with = next((n for n in range(1, LENGTH) if request.GET.get("of") == str(n)), LENGTH)
    return Drill(player, midnight, done, min(began_with, done + more))


@with_player
def drill(request: HttpRequest, player: Player) -> HttpResponseBase:
    today = todays(request, player)
    if today.left and (blunder := today.due.first()):
        return redirect(reverse("drill-answer", args=[blunder.pk], query={"of": today.length}))
    if today.done:
        context = {"done": today.done, "more": _blunders(player).filter(solved=False).exists()}
        return render(request, "coaching/drill.html", context)
    reviewable = visibility.own_reviewable(player)
    latest = list(reviewable.order_by("-id").values_list("pk", flat=True)[: skill.ANALYSED_ROUNDS])
    asked = reviewable.filter(pk__in=latest).order_by("-id")
    waiting = not summaries.catch_up(asked, Asker(player.pk))
    if todays(request, player).left:
        return redirect("drill")
    context = {
        "waiting": waiting,
        "left_out": Summary.objects.current().filter(card__in=latest, saw_stock=True).count(),
        "sealed": player.cards.finished().exclude(pk__in=reviewable).exists(),
    }
    return render(request, "coaching/drill.html", context)


@with_player
def answer(request: HttpRequest, player: Player, blunder_id: int) -> HttpResponse:
    blunder = _blunders(player).filter(pk=blunder_id).first()
    if blunder is None:
        raise NotFound(_("That position is not in your drill."))
    today = todays(request, player)
    # Only a day's first answer counts: after it, Back would lead to an answer already seen.
    untried = today.due.filter(pk=blunder.pk)
    number = min(today.done + untried.exists(), today.length)
    setting = problems.Setting(
        heading=_("Your drill: %(number)s of %(length)s")
        % {"number": number, "length": today.length}
        if number
        else _("Your drill"),
        back=reverse("learn"),
        onward=lambda right: (_("Next"), reverse("drill", query={"of": today.length})),
        record=lambda move, right: untried.update(
            tries=F("tries") + 1, last_tried=timezone.now(), solved=right
        ),
        after_a_miss="" if blunder.solved else _("This position will come back another day."),
        sealed=blunder.card.competition.secret,
    )
    (hole,) = analysed([hole_of(blunder.card, blunder.hole)], Asker(player.pk))
    return problems.page(request, hole.problem(blunder.at), setting)


@Prepared
def _tried(player_id: int, since: datetime) -> QuerySet[Blunder, int]:
    return _blunders(player_id).filter(last_tried__gte=since).values_list("pk", flat=True)


@Prepared
def _a_few_waiting(player_id: int, since: datetime) -> QuerySet[Blunder, int]:
    return _waiting(player_id, since).values_list("pk", flat=True)[:LENGTH]


def _waiting(player_id: int, since: datetime) -> QuerySet[Blunder]:
    untried = Q(last_tried=None) | Q(last_tried__lt=since)
    return _blunders(player_id).filter(untried, solved=False)


def _blunders(player: Player | int) -> QuerySet[Blunder]:
    of_skill = Exists(Summary.objects.of_the_card().filter(saw_stock=False))
    mine = Blunder.objects.filter(card__in=visibility.own_reviewable(player).filter(of_skill))
    return mine.select_related("card__competition__course")
