"""What the home page knows about a returning player."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from clubs.access import open_events
from clubs.events.field import awaited
from courses.models import Competition, Scorecard, Scorecards
from friends.groups.membership import places_of
from friends.groups.models import Group
from friends.groups.streaks import streak
from friends.groups.tables import PointsRow, this_month
from friends.rematches.asking import WAITS_FOR, waiting_for
from players.models import Player

REVIEWS_ARE_NEWS_FOR = timedelta(days=3)
_SHOWN = 5
_ROUNDS_LOOKED_AT = 50


@dataclass(frozen=True)
class GroupNews:
    group: Group
    mine: PointsRow | None
    leader: PointsRow | None


def for_player(player: Player, today: Competition) -> dict[str, Any]:
    cards = player.cards.select_related("competition").defer("log").order_by("-id")
    rounds = list(cards.playing().exclude(competition=today)[:_SHOWN])
    rematches = waiting_for(player)[:_SHOWN]
    listed = {card.competition for card in rounds} | set(rematches)
    return {
        "streak": streak(player),
        "has_finished_a_round": cards.finished().exists(),
        "rounds": rounds,
        "rematches": rematches,
        "events": [e for e in open_events(player) if awaited(e).filter(player=player).exists()],
        "reviews": _opened_reviews(cards),
        "taken_off": cards.filter(hidden=True, started__gt=timezone.now() - WAITS_FOR)[:_SHOWN],
        "groups": _groups(player),
        "courses": [course for course in _recent_courses(player) if course not in listed][:_SHOWN],
    }


def _opened_reviews(cards: Scorecards) -> list[Scorecard]:
    """Of the daily courses only the latest, or a regular would always have several."""
    now = timezone.now()
    closed = cards.filter(competition__closes__range=(now - REVIEWS_ARE_NEWS_FOR, now))
    opened = closed.finished().filter(ranked=True, competition__sealed=True)
    daily = Q(competition__in=Competition.objects.dailies())
    return [*opened.exclude(daily)[:2], *opened.filter(daily)[:1]]


def _groups(player: Player) -> list[GroupNews]:
    places = list(places_of(player).select_related("group").order_by("joined"))
    news = []
    for me, table in zip(places, this_month([me.group for me in places]), strict=True):
        played = [row for row in table if row.played]
        mine = next((row for row in played if row.member == me), None)
        news.append(GroupNews(me.group, mine, played[0] if played else None))
    return news


def _recent_courses(player: Player) -> list[Competition]:
    """Played or made, the latest first. Daily courses have a page of their own."""
    cards = player.cards.select_related("competition").defer("log").order_by("-id")
    moments = [(card.started, card.competition) for card in cards[:_ROUNDS_LOOKED_AT]]
    moments += [(course.created, course) for course in player.courses.order_by("-id")[:_SHOWN]]
    moments.sort(key=lambda pair: pair[0], reverse=True)
    shared = (course for _, course in moments if course.policy.among_friends)
    return list(dict.fromkeys(shared))
