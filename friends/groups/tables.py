"""What a group shows: a day's board, and months and winners, which are sums of its days."""

from calendar import monthrange
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from django.db.models import Exists, OuterRef

from common.text import name_key, numbered
from courses.board import Board, card_row, of_cards
from courses.board_json import Entrant
from courses.competitions import current_day
from courses.models import Competition, Status
from friends.groups import results
from friends.groups.membership import places_of
from friends.groups.models import DayEntry, Group, GroupMember
from golfengine.scoring.ranking import rank
from players.models import Player

# A day, a member, their card if they started, and their points, which are 0 unless they finished.
Earning = tuple[date, int, int | None, float]


@dataclass(frozen=True)
class PointsRow:
    member: GroupMember
    player: Entrant
    position: int
    tied: bool
    points: float
    played: int

    @property
    def label(self) -> str:
        return numbered(self.player["name"], self.player["namesake"])


class Tables:
    """One group's. Its members are read once, for everything that a page asks of them."""

    def __init__(self, group: Group, members: Iterable[GroupMember] | None = None) -> None:
        self.group = group
        self.members = {member.pk: member for member in members or _members([group.pk])}
        self._numbers: dict[int, int] = {}
        namesakes: Counter[str] = Counter()
        for member in self.members.values():
            if not member.merged_into_id:
                namesakes[name_key(member.name)] += 1
                self._numbers[member.pk] = namesakes[name_key(member.name)]

    def shown(self, member_id: int) -> Entrant:
        member, now = self.members[member_id], self._counts_for(member_id, date.max)
        return {
            "id": member.player_id or member.former_player or 0,
            "name": self.members[now].name,
            "namesake": self._numbers[now],
        }

    def label(self, member: GroupMember) -> str:
        return numbered(member.name, self._numbers[member.pk])

    def named_alike(self, viewer: GroupMember) -> list[GroupMember]:
        """Two members who may be one person, if the viewer is one of them or runs the group."""
        present = [member for member in self.members.values() if member.present]
        for member in [viewer, *present] if viewer.maker else [viewer]:
            alike = [other for other in present if name_key(other.name) == name_key(member.name)]
            if len(alike) > 1:
                return alike[:2]
        return []

    def players_behind(self) -> dict[int, set[int]]:
        """Everyone who has played for each present member: more than one, after a lost phone."""
        players = {pk: {m.player_id} for pk, m in self.members.items() if m.present and m.player_id}
        played = DayEntry.objects.filter(member__in=self.members, card__player__isnull=False)
        for member, player in played.values_list("member", "card__player").distinct():
            players.get(self._counts_for(member, date.max), set()).add(player)
        return players

    def daily(self, daily: Competition, viewer: Player) -> Board:
        stored = DayEntry.objects.filter(day__group=self.group, day__daily=daily, day__stored=True)
        entries = list(stored.select_related("card").defer("card__log")) if daily.closed else []
        entries = entries or results.unstored(daily, [self.group.pk]).get(self.group.pk, [])
        # Someone may have joined since the members were read.
        entries = [entry for entry in entries if entry.member_id in self.members]
        cards = {entry.card: entry for entry in entries if entry.card}
        rows = [
            card_row(
                card,
                entry.scores,
                status=entry.status,
                position=entry.position,
                tied=entry.tied,
                countback=entry.countback or None,
                **self.shown(entry.member_id),
            )
            for card, entry in sorted(cards.items(), key=lambda it: (it[0].sort_key, it[0].pk))
        ]
        rows.sort(key=lambda row: (Status.values.index(row.status), row.position or 0))
        waiting = {entry.member_id for entry in entries} - {e.member_id for e in cards.values()}
        to_play = [self.shown(member) for member in self.members if member in waiting]
        return of_cards(
            daily,
            rows,
            finishers=sum(bool(row.position) for row in rows),
            me=next((row for row in rows if row.id == viewer.pk), None),
            facts={"yet_to_play": to_play, "yet_to_play_count": len(to_play)},
        )

    def month(self, first: date) -> list[PointsRow]:
        last = _month_end(first)
        return self.total(_earnings([self.group.pk], first, last)[self.group.pk], last)

    def winners(self) -> list[tuple[date, list[PointsRow]]]:
        """For each of the last twelve months that had a finished round, the latest first."""
        this_month = current_day().replace(day=1)
        first, last = this_month.replace(year=this_month.year - 1), this_month - timedelta(days=1)
        earnings = _earnings([self.group.pk], first, last)[self.group.pk]
        tables = [
            (month, self.total(earned, _month_end(month)))
            for month, earned in groupby(earnings, lambda each: each[0].replace(day=1))
        ]
        winners = [(m, [r for r in rows if r.position == 1 and r.played]) for m, rows in tables]
        return [each for each in reversed(winners) if each[1]]

    def total(self, earnings: Iterable[Earning], last: date) -> list[PointsRow]:
        """The table of days that end on `last`. Whoever left without finishing one is left out."""
        days: dict[int, dict[date, float]] = defaultdict(dict)
        for day, member, _card, points in earnings:
            if member in self.members:
                own = days[self._counts_for(member, last)]
                # Where two places have become one, the round that was started first is theirs.
                own[day] = own.get(day) or points
        totals = {
            pk: sum(days[pk].values())
            for pk, member in self.members.items()
            if any(days[pk].values()) or (member.present and (days[pk] or member.since <= last))
        }
        return [
            PointsRow(
                self.members[place.entry],
                self.shown(place.entry),
                place.position,
                place.tied,
                totals[place.entry],
                sum(map(bool, days[place.entry].values())),
            )
            for place in rank(totals, lambda member: (-round(2 * totals[member]),), steps=())
        ]

    def _counts_for(self, member_id: int, last: date) -> int:
        """A table that had ended before two places became one keeps a row for each."""
        member = self.members[member_id]
        if member.merged_into_id and member.merged_on and member.merged_on <= last:
            return self._counts_for(member.merged_into_id, last)
        return member_id


def this_month(groups: list[Group]) -> list[list[PointsRow]]:
    """Each group's table, in as many queries for twenty groups as for one."""
    first = current_day().replace(day=1)
    earnings = _earnings([group.pk for group in groups], first, _month_end(first)) if groups else {}
    return [each.total(earnings[each.group.pk], _month_end(first)) for each in _tables_of(groups)]


def numbers_among_mates(player_id: int) -> dict[int, int]:
    """For the player and each group mate, their number among namesakes in a group they share."""
    groups = [place.group for place in places_of(player_id).select_related("group").order_by("-pk")]
    numbers = {player_id: 1}
    for tables in _tables_of(groups):
        present = (tables.shown(pk) for pk, member in tables.members.items() if member.present)
        numbers |= {each["id"]: each["namesake"] for each in present}
    return numbers


def _tables_of(groups: list[Group]) -> list[Tables]:
    members = _members([group.pk for group in groups])
    return [Tables(group, [m for m in members if m.group_id == group.pk]) for group in groups]


def _members(groups: list[int]) -> list[GroupMember]:
    """But for those who came and went without a trace."""
    members = GroupMember.objects.filter(group__in=groups)
    traced = Exists(DayEntry.objects.filter(member=OuterRef("pk"))) | Exists(
        GroupMember.objects.filter(merged_into=OuterRef("pk"))
    )
    shown = members.present() | members.filter(traced)
    return list(shown.select_related("player").order_by("joined", "pk"))


def _earnings(groups: list[int], first: date, last: date) -> dict[int, list[Earning]]:
    """By group, in order of day and then of starting."""
    found: dict[int, list[Earning]] = {group: [] for group in groups}
    unstored = set()
    for daily in Competition.objects.dailies(first, last).filter(close_done=False):
        assert daily.day
        for group, entries in results.unstored(daily, groups).items():
            unstored.add((group, daily.day))
            found[group] += [(daily.day, e.member_id, e.card_id, e.points) for e in entries]
    stored = DayEntry.objects.filter(
        day__group__in=groups, day__date__range=(first, last), day__stored=True
    )
    fields = "day__group", "day__date", "member", "card", "points"
    for group, day, member, card, points in stored.values_list(*fields):
        # It may have been stored a moment ago.
        if (group, day) not in unstored:
            found[group].append((day, member, card, points))
    return {g: sorted(own, key=lambda each: (each[0], each[2] or 0)) for g, own in found.items()}


def _month_end(month: date) -> date:
    return month.replace(day=monthrange(month.year, month.month)[1])
