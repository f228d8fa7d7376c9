"""What History opens on: a player's best rounds, and the days that they played."""

from datetime import datetime, time, timedelta, tzinfo
from typing import NamedTuple

from django.db.models import Case, Count, Max, Q, When
from django.urls import reverse

from common.languages.formats import date_text
from common.ui.calendar import Calendar, Entry
from courses.models import FULL_ROUND, Scorecard
from golfengine.scoring.par import HOLES, SHORT_HOLES
from players.models import Player

_BESTS = 3


class Bests(NamedTuple):
    """Of one length, on the terms most played at it. `other_terms` says that there are others."""

    holes: int
    cards: list[Scorecard]
    other_terms: bool


def bests(player: Player) -> list[Bests]:
    """Of first rounds only, since a second knows the cards. The length most played comes first."""
    counted = player.cards.filter(ranked=True).finished_or_short()
    length = Case(When(FULL_ROUND, then=HOLES), default=SHORT_HOLES)
    counted = counted.annotate(length=length)
    terms = ("length", "competition__course__rules", "competition__undo")
    played = counted.values_list(*terms).annotate(rounds=Count("id")).order_by("-rounds", *terms)
    by_length: dict[int, list[Q]] = {}
    for row in played:
        by_length.setdefault(row[0], []).append(Q(*zip(terms, row, strict=False)))
    found = []
    for holes, (usual, *others) in by_length.items():
        lowest = counted.filter(usual).order_by("total", "id").values("pk")[:_BESTS]
        cards = Scorecard.objects.filter(pk__in=lowest).select_related("competition__course")
        found.append(Bests(holes, list(cards.defer("log").order_by("total", "id")), bool(others)))
    return found


def days_played(player: Player, weeks: Calendar, zone: tzinfo) -> dict[str, object]:
    """Each day with a hole finished leads to its last round."""
    dates = weeks.dates
    starts = [datetime.combine(day, time(), zone) for day in dates]
    within = player.cards.exclude(hole_scores="").filter(
        started__gte=starts[0], started__lt=starts[-1] + timedelta(days=1)
    )
    # Sorted into days by the database, however many rounds there are.
    nth = Case(*reversed([When(started__gte=start, then=n) for n, start in enumerate(starts)]))
    latest = within.annotate(nth=nth).values_list("nth").annotate(Max("id"))
    return weeks.filled(
        {
            dates[n]: Entry(reverse("card", args=[card]), date_text(dates[n], "day"), played=True)
            for n, card in latest
        }
    )
