"""Where a player stands in their groups, in as many queries for twenty groups as for one."""

from dataclasses import dataclass
from datetime import date

from courses import competitions
from courses.board import Board
from friends.groups import results
from friends.groups.days import DAY, month_of, week_of, zones_of
from friends.groups.membership import places_of
from friends.groups.models import Group, GroupMember
from friends.groups.tables import PointsRow, Tables, earnings, tables_of
from players.models import Player


@dataclass(frozen=True)
class GroupNews:
    me: GroupMember
    tables: Tables
    today: Board
    yesterday: Board | None
    week: list[PointsRow]
    month: list[PointsRow]

    @property
    def group(self) -> Group:
        return self.me.group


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
        boards = {
            each.terms.date: tables.board(each, me.player_id, zones[me.group_id])
            for each in days
            if each.terms.group == me.group and each.terms.date in (day, day - DAY)
        }
        own = earned[me.group_id]
        sums = tables.week(day, own), tables.month(day, own)
        news.append(GroupNews(me, tables, boards[day], boards.get(day - DAY), *sums))
    return news
