"""A player's groups as Today shows them, and the holes after which the table leads there."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils import timezone

from common.prepared import Prepared
from common.ui.links import absolute_url
from courses.board import Row
from courses.models import Scorecard
from friends.groups import chat, news
from friends.groups.membership import places_of
from friends.groups.models import GroupDay, GroupMember
from friends.groups.tables import PointsRow
from players.models import Player

# After that, a finish that was left open or bookmarked is just Today.
FINISH_LASTS = timedelta(hours=1)
_LEADERS = 3


@dataclass(frozen=True)
class Glance:
    """`chat` is empty until the viewer has played the group's holes."""

    news: news.GroupNews
    chat: str
    link: str

    @property
    def played(self) -> list[Row]:
        return [row for row in self.news.today.rows if row.position]

    @property
    def won_yesterday(self) -> list[Row]:
        board = self.news.yesterday
        return [row for row in board.rows if row.position == 1] if board else []

    @property
    def week(self) -> list[PointsRow]:
        """The leaders, and the viewer."""
        rows = [row for row in self.news.week if row.played]
        return [row for row in rows if row.position <= _LEADERS or row.member == self.news.me]


def glances(request: HttpRequest, player: Player, day: date) -> list[Glance]:
    """Those with the viewer's result come first."""
    found = []
    for each in news.of_player(player, day):
        is_in = each.today.me and each.today.me.position
        text = chat.summary(each.group, each.today, each.week) if is_in else ""
        found.append(Glance(each, text, absolute_url(request, each.group.invite_path)))
    return sorted(found, key=lambda glance: not glance.chat)


def just_played(player: Player, card_id: str) -> Scorecard | None:
    """The daily round that the table has come from, which may have crossed midnight."""
    if not (card_id.isdecimal() and len(card_id) < 18):
        return None
    recent = player.cards.filter(ranked=True, moved__gt=timezone.now() - FINISH_LASTS)
    card = recent.select_related("competition__course").filter(pk=int(card_id)).first()
    return card if card and card.competition.day else None


def invitation(player: Player, coming_from: str | None) -> str:
    """Where someone new to this player's device joins the group that they were looking at."""
    groups = [place.group for place in places_of(player).select_related("group")]
    if not coming_from or coming_from == "/":
        return groups[0].invite_path if len(groups) == 1 else ""
    return next((g.invite_path for g in groups if coming_from.startswith(g.get_absolute_url())), "")


def last_holes(card: Scorecard) -> list[int]:
    """The lengths that the player's groups play on this card's day."""
    if not (card.ranked and card.competition.day and card.player_id):
        return []
    return sorted(set(_holes_played(card.player_id, card.competition_id)))


@Prepared
def _holes_played(player_id: int, daily_id: int) -> QuerySet[GroupMember, int]:
    """A day that has begun keeps its length, whatever its group's is now."""
    begun = GroupDay.objects.filter(group=OuterRef("group"), daily=daily_id).values("holes")
    return places_of(player_id).values_list(Coalesce(Subquery(begun), "group__holes"), flat=True)
