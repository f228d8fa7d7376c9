"""The statistics page. It is private."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from coaching import drills, skill
from common.ui import charts
from courses.models import FULL_ROUND, Scorecard, Scorecards
from golfengine.scoring.par import HOLE_PAR, PAR
from history import statistics
from history.views.record import cards_of_the_kind
from players.models import Player
from players.visitors import with_player


@with_player
def figures(request: HttpRequest, player: Player) -> HttpResponse:
    mine = cards_of_the_kind(request, player)
    groups = statistics.groups(mine)
    context: dict[str, Any] = {"groups": groups}
    if groups:
        group = next((g for g in groups if g.key == request.GET.get("under")), groups[0])
        level = skill.skill_of(player, statistics.latest(group.within(mine)))
        lost = [(card, round(skill.over_nine([each]), 1)) for card, each in level.rounds]
        context |= {
            "group": group,
            "skill": level,
            "lost": lost,
            "blunders": drills.todays(request, player).left,
        }
        if group.rounds:
            context |= _charts(group.within(mine).filter(FULL_ROUND))
        if len(lost) > 1:
            description = _("Your strokes lost, round by round.")
            context["lost_chart"] = _over_time(description, lost, (0, _("Faultless")))
    return render(request, "history/statistics.html", context)


def _charts(cards: Scorecards) -> dict[str, Any]:
    totals = [(card, card.total) for card in statistics.latest(cards)]
    spread = statistics.hole_spread(cards)
    par = (PAR, _("Par %(par)s") % {"par": PAR})
    return {
        "totals": totals,
        "totals_chart": _over_time(_("Your totals, round by round."), totals, par),
        "spread": spread.items(),
        "spread_chart": charts.bar_chart(
            _("How often you made each hole score."),
            spread,
            lambda score: "red" if score < HOLE_PAR else "",
        ),
    }


def _over_time(
    description: str, values: Sequence[tuple[Scorecard, float]], reference: tuple[int, str]
) -> SafeString:
    dated = [(card.started, value) for card, value in values]
    return charts.over_time(description, dated, reference)
