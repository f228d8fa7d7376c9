"""What the home page knows about a returning player."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from clubs.access import memberships, open_events
from clubs.events.open_now import awaiting
from courses.models import Competition, Scorecard, Scorecards
from friends.groups.streaks import streak
from friends.rematches.asking import WAITS_FOR, waiting_for
from players.models import Player

REVIEWS_ARE_NEWS_FOR = timedelta(days=3)
_SHOWN = 5


def for_player(player: Player, today: Competition) -> dict[str, Any]:
    assert today.day
    cards = player.cards.select_related("competition").defer("log").order_by("-id")
    rounds = list(cards.playing().exclude_short().exclude(competition=today)[:_SHOWN])
    rematches = waiting_for(player)[:_SHOWN]
    places = list(memberships(player).values_list("pk", flat=True))
    return {
        "streak": streak(player, today.day),
        "has_finished_a_round": cards.finished().exists(),
        "rounds": rounds,
        "rematches": rematches,
        "events": awaiting(list(open_events(player)), places),
        "reviews": _opened_reviews(cards),
        "taken_off": cards.filter(hidden=True, started__gt=timezone.now() - WAITS_FOR)[:_SHOWN],
    }


def _opened_reviews(cards: Scorecards) -> list[Scorecard]:
    """Of the daily courses only the latest, or a regular would always have several."""
    now = timezone.now()
    closed = cards.filter(competition__closes__range=(now - REVIEWS_ARE_NEWS_FOR, now))
    opened = closed.finished().filter(ranked=True, competition__sealed=True)
    daily = Q(competition__in=Competition.objects.dailies())
    return [*opened.exclude(daily)[:2], *opened.filter(daily)[:1]]
