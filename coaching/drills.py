"""A player's own blunders, a few a day, set again on later days until they get them right."""

from datetime import datetime, time
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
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
from courses.competitions import day_for
from players.devices import zone_of
from players.models import Player
from players.visitors import with_player

LENGTH = 5


class Drill(NamedTuple):
    """One day's. `due` has earlier misses first, and then the latest round's worst."""

    due: QuerySet[Blunder]
    done: int
    length: int

    @property
    def left(self) -> int:
        return max(0, self.length - self.done)


def todays(request: HttpRequest, player: Player) -> Drill:
    tried = Q(last_tried__gte=datetime.combine(day_for(request), time.min, zone_of(request)))
    waiting, mine = Q(solved=False) & ~tried, _blunders(player)
    counts = mine.aggregate(done=Count("pk", filter=tried), due=Count("pk", filter=waiting))
    # The address holds the length that it began with, since a review may add blunders meanwhile.
    began_with = next((n for n in range(1, LENGTH) if request.GET.get("of") == str(n)), LENGTH)
    due = mine.filter(waiting).order_by(
        F("last_tried").asc(nulls_last=True), "-card", "-loss", "pk"
    )
    return Drill(due, counts["done"], min(began_with, counts["done"] + counts["due"]))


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


def _blunders(player: Player) -> QuerySet[Blunder]:
    rounds = Summary.objects.of_skill().filter(card__in=visibility.own_reviewable(player))
    mine = Blunder.objects.filter(card__in=rounds.values("card"))
    return mine.select_related("card__competition__course")
