"""The statistics page. It is private."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.safestring import SafeString

from common.ui import charts
from courses import closing
from courses.models import Scorecard, Scorecards
from golfengine.scoring.par import HOLE_PAR, PAR
from history import statistics
from players.models import Player
from players.visitors import with_player


@with_player
def figures(request: HttpRequest, player: Player) -> HttpResponse:
    closing.settle_for(player)
    mine = _by_kind(request, player.cards.all())
    groups = statistics.groups(mine)
    context: dict[str, Any] = {"groups": groups}
    if groups:
        group = next((g for g in groups if g.key == request.GET.get("under")), groups[0])
        latest = statistics.latest(group.within(mine))
        totals = [(card, card.total) for card in latest]
        spread = statistics.hole_spread(group.within(mine))
        lost, solving = statistics.strokes_lost(latest)
        context |= {
            "group": group,
            "totals": totals,
            "totals_chart": _over_time("Your totals", totals, (PAR, f"Par {PAR}")),
            "spread": spread.items(),
            "spread_chart": charts.bar_chart(
                "How often you made each hole score. A table of the figures follows.",
                spread,
                lambda score: "red" if score < HOLE_PAR else "",
            ),
            "lost": lost,
            "lost_chart": lost and _over_time("Strokes lost", lost, (0, "Best possible")),
            "solving": solving,
        }
    return render(request, "history/statistics.html", context)


def _by_kind(request: HttpRequest, mine: Scorecards) -> Scorecards:
    kind = request.GET.get("kind")
    return mine.filter(ranked=kind == "ranked") if kind in ("ranked", "practice") else mine


def _over_time(
    what: str, values: list[tuple[Scorecard, int]], reference: tuple[int, str]
) -> SafeString:
    days = [date(timezone.localtime(card.started), "j M Y") for card, _ in values]
    points = list(enumerate(value for _, value in values))
    return charts.line_chart(
        f"{what} over your last {len(values)} rounds. A table of the figures follows.",
        [charts.Line(points)],
        (days[0], days[-1]),
        dots=[charts.Dot(x, y, f"{days[x]}: {y}") for x, y in points],
        reference=reference,
    )
