"""Whom a player plays with: their groups, clubs and shared courses."""

from dataclasses import dataclass
from typing import Any

from clubs.models import Member
from courses.models import Competition
from friends.groups.membership import places_of
from friends.groups.models import Group
from friends.groups.tables import PointsRow, this_month
from players.models import Player

_SHOWN = 5
_ROUNDS_LOOKED_AT = 50


@dataclass(frozen=True)
class GroupNews:
    group: Group
    mine: PointsRow | None
    leader: PointsRow | None


def of(player: Player) -> dict[str, Any]:
    shown = [Member.Status.ACTIVE, Member.Status.PENDING, Member.Status.DECLINED]
    return {
        "groups": _groups(player),
        "memberships": player.memberships.filter(status__in=shown).select_related("club"),
        "courses": _recent_courses(player)[:_SHOWN],
    }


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
