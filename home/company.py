"""Whom a player plays with: their groups, clubs and shared courses."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from clubs.models import Member
from courses.models import Competition
from friends.groups.models import Group
from friends.groups.news import of_player
from friends.groups.tables import PointsRow
from players.models import Player

_SHOWN = 5
_ROUNDS_LOOKED_AT = 50


@dataclass(frozen=True)
class GroupNews:
    group: Group
    mine: PointsRow | None
    leader: PointsRow | None


def of(player: Player, day: date) -> dict[str, Any]:
    shown = [Member.Status.ACTIVE, Member.Status.PENDING, Member.Status.DECLINED]
    return {
        "groups": _groups(player, day),
        "memberships": player.memberships.filter(status__in=shown).select_related("club"),
        "courses": _recent_courses(player)[:_SHOWN],
    }


def _groups(player: Player, day: date) -> list[GroupNews]:
    news = []
    for each in of_player(player, day):
        played = [row for row in each.month if row.played]
        mine = next((row for row in played if row.member == each.me), None)
        news.append(GroupNews(each.group, mine, played[0] if played else None))
    return news


def _recent_courses(player: Player) -> list[Competition]:
    """Played or made, the latest first. Daily courses have a page of their own."""
    cards = player.cards.select_related("competition").defer("log").order_by("-id")
    moments = [(card.started, card.competition) for card in cards[:_ROUNDS_LOOKED_AT]]
    moments += [(course.created, course) for course in player.courses.order_by("-id")[:_SHOWN]]
    moments.sort(key=lambda pair: pair[0], reverse=True)
    shared = (course for _, course in moments if course.policy.among_friends)
    return list(dict.fromkeys(shared))
