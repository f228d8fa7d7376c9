"""What the home page knows about a returning player."""

from datetime import timedelta
from typing import Any

from clubs.access import memberships, open_events
from clubs.events.open_now import awaiting
from common.prepared import Prepared, query_time
from courses.models import Competition, Scorecard, Scorecards
from friends.groups.streaks import streak
from friends.rematches.asking import WAITS_FOR, waiting_for
from players.models import Player

REVIEWS_ARE_NEWS_FOR = timedelta(days=3)
_SHOWN = 5


def for_player(player: Player, today: Competition) -> dict[str, Any]:
    assert today.day
    rematches = waiting_for(player)[:_SHOWN]
    places = list(memberships(player).values_list("pk", flat=True))
    return {
        "streak": streak(player, today.day),
        "has_finished_a_round": player.cards.finished().exists(),
        "rounds": _unfinished(player.pk, today.pk),
        "rematches": rematches,
        "events": awaiting(open_events(player.pk), places),
        "reviews": _opened_reviews(player),
        "taken_off": _taken_off(player.pk),
    }


def _opened_reviews(player: Player) -> list[Scorecard]:
    """Of the daily courses only the latest, or a regular would always have several."""
    opened = _lately_unsealed(player.pk)
    others = [card for card in opened if not card.competition.day]
    return others[:2] + [card for card in opened if card.competition.day][:1]


def _latest_first(player_id: int) -> Scorecards:
    cards = Scorecard.objects.filter(player=player_id).select_related("competition")
    return cards.defer("log").order_by("-id")


@Prepared
def _unfinished(player_id: int, today_id: int) -> Scorecards:
    return _latest_first(player_id).playing().exclude_short().exclude(competition=today_id)[:_SHOWN]


@Prepared
def _taken_off(player_id: int) -> Scorecards:
    return _latest_first(player_id).filter(hidden=True, started__gt=query_time(WAITS_FOR))[:_SHOWN]


@Prepared
def _lately_unsealed(player_id: int) -> Scorecards:
    cards = _latest_first(player_id).finished().filter(ranked=True, competition__sealed=True)
    since = query_time(REVIEWS_ARE_NEWS_FOR)
    return cards.filter(competition__closes__gte=since, competition__closes__lte=query_time())
