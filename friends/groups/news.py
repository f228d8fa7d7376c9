"""Where a player stands in their groups, in as many queries for twenty groups as for one."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from zoneinfo import ZoneInfo

from courses import competitions
from courses.board import Board
from friends.groups import results
from friends.groups.days import DAY, month_of, week_of, zones_of
from friends.groups.membership import places_of
from friends.groups.models import Group, GroupMember
from friends.groups.tables import Earning, PointsRow, Tables, earnings, tables_of
from players.models import Player


@dataclass(frozen=True)
class GroupNews:
    """Nothing is worked out until it is read, since no page shows it all."""

    me: GroupMember
    tables: Tables
    day: date
    days: dict[date, results.Day]
    zones: set[ZoneInfo]
    earned: list[Earning]

    @property
    def group(self) -> Group:
        return self.me.group

    @cached_property
    def today(self) -> Board:
        return self.tables.board(self.days[self.day], self.me.player_id, self.zones)

    @cached_property
    def yesterday(self) -> Board | None:
        found = self.days.get(self.day - DAY)
        return self.tables.board(found, self.me.player_id, self.zones) if found else None

    @cached_property
    def week(self) -> list[PointsRow]:
        return self.tables.week(self.day, self.earned)

    @cached_property
    def month(self) -> list[PointsRow]:
        return self.tables.month(self.day, self.earned)


def of_player(player: Player, day: date) -> list[GroupNews]:
    """`day` is the date of a daily course that has opened."""
    return of_places(list(places_of(player).select_related("group").order_by("joined")), day)


def of_places(places: list[GroupMember], day: date) -> list[GroupNews]:
    if not places:
        return []
    competitions.daily(day)
    groups, week, month = [me.group for me in places], week_of(day), month_of(day)
    days, zones = results.read(groups, results.dailies(groups, day - DAY)), zones_of(groups)
    earned = earnings(groups, min(week[0], month[0]), max(week[1], month[1]), days)
    news = []
    for me, tables in zip(places, tables_of(groups), strict=True):
        own = {each.terms.date: each for each in days if each.terms.group_id == me.group_id}
        news.append(GroupNews(me, tables, day, own, zones[me.group_id], earned[me.group_id]))
    return news
