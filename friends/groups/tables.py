"""What a group shows: a day's board, and weeks, months and winners, which are sums of its days."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, QuerySet

from common.prepared import Prepared
from common.text import name_key, numbered
from courses import notes
from courses.board import Board, Row, State, card_row, of_cards
from courses.board_json import Entrant
from courses.models import Competition, Note, Status
from friends.groups import results
from friends.groups.days import DAY, closing_time, month_of, week_of, zones_of
from friends.groups.membership import places_of
from friends.groups.models import DayEntry, Group, GroupMember
from friends.groups.results import Day
from friends.groups.streaks import Streak
from golfengine.scoring.par import HOLE_PAR, to_par
from golfengine.scoring.ranking import countback_key, rank
from golfengine.scoring.strokes import BEST_DAYS
from players.models import Player

# A day, a member, their card if they started, and their points, which are 0 unless they finished.
Earning = tuple[date, int, int | None, float]


@dataclass(frozen=True)
class PointsRow:
    member: GroupMember
    player: Entrant
    person: int
    position: int
    tied: bool
    points: float
    played: int
    # In a week's table: each day, its points, and whether they count.
    week: Sequence[tuple[date, float, bool]] = ()
    streak: Streak | None = None

    @property
    def label(self) -> str:
        return numbered(self.player["name"], self.player["namesake"])


@dataclass(frozen=True)
class Period:
    """A week or a month that has ended."""

    first: date
    last: date
    rows: list[PointsRow]

    @property
    def is_week(self) -> bool:
        return self.last - self.first == 6 * DAY

    @property
    def winners(self) -> list[PointsRow]:
        return [row for row in self.rows if row.position == 1]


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
            "id": member.entrant,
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
        (day,) = results.read([self.group], [daily])
        return self.board(day, viewer.pk, zones_of([self.group])[self.group.pk])

    def board(self, day: Day, viewer: int | None, zones: Collection[ZoneInfo]) -> Board:
        terms = day.terms
        # Someone may have joined since the members were read.
        entries = [entry for entry in day.entries if entry.member_id in self.members]
        started = [entry for entry in entries if entry.card]
        rows = [self._row(entry, day.closed) for entry in sorted(started, key=_order)]
        waiting = {entry.member_id for entry in entries} - {entry.member_id for entry in started}
        to_play = [self.shown(member) for member in self.members if member in waiting]
        closes = terms.closes or closing_time(terms.date, zones, terms.daily)
        if terms.date == self.group.open_from:
            closes = max(closes, self.group.closes)
        board = of_cards(
            terms.daily,
            rows,
            finishers=sum(bool(row.position) for row in rows),
            me=next((row for row in rows if row.id == viewer), None),
            facts={
                "date": terms.date,
                "holes": terms.holes,
                "par": terms.holes * HOLE_PAR,
                "with_strokes": terms.with_strokes,
                "closes": closes.astimezone(UTC).isoformat(),
                "closed": day.closed,
                "yet_to_play": to_play,
                "yet_to_play_count": len(to_play),
            },
        )
        state: State = "final" if day.closed else "live"
        return replace(board, state=state, details=board.details[: terms.holes])

    def _row(self, entry: DayEntry, closed: bool) -> Row:
        assert entry.card
        whose = self.shown(entry.member_id)
        row = card_row(entry.card, entry.scores, person=self._person(entry.member_id), **whose)
        cells = {**row.cells, "strokes": entry.strokes, "net": entry.net, "points": entry.points}
        # The card may have been played on since, which is nothing to do with this day.
        if entry.position or closed:
            cells["on_the_course"] = False
        if entry.status != Status.WITHDRAWN:
            ran_out = entry.status == Status.NO_RETURN
            row = replace(
                row, note=notes.words(Note.TIME_RAN_OUT, cells["thru"]) if ran_out else ""
            )
        return replace(
            row,
            cells=cells,
            status=entry.status,
            position=entry.position,
            tied=entry.tied,
            countback=entry.countback or None,
        )

    def week(self, day: date, earned: list[Earning] | None = None) -> list[PointsRow]:
        return self._total(*week_of(day), earned, BEST_DAYS)

    def month(self, day: date, earned: list[Earning] | None = None) -> list[PointsRow]:
        return self._total(*month_of(day), earned)

    def ended(self, first: date, last: date) -> list[Period]:
        """The weeks and months that were played, and ended between these dates. Latest first."""
        last = min(last, self.group.open_from - DAY)
        start = min(week_of(first)[0], month_of(first)[0])
        earned, periods = earnings([self.group], start, last, [])[self.group.pk], []
        for span_of, table in ((month_of, self.month), (week_of, self.week)):
            for span in {span_of(day) for day, _member, _card, points in earned if points}:
                if first <= span[1] <= last:
                    periods.append(Period(*span, [r for r in table(span[0], earned) if r.played]))
        return sorted(periods, key=lambda period: period.last, reverse=True)

    def last_played(self, by: date) -> date | None:
        """The latest closed day, up to this date, that anyone finished."""
        days = self.group.days.filter(date__lte=by, entries__position=1)
        return days.order_by("-date").values_list("date", flat=True).first()

    def _total(
        self, first: date, last: date, earned: list[Earning] | None, best: int | None = None
    ) -> list[PointsRow]:
        """Whoever left before its end, without finishing one of these days, is left out."""
        if earned is None:
            earned = earnings([self.group], first, last)[self.group.pk]
        days: dict[int, dict[date, float]] = defaultdict(dict)
        for day, member, _card, points in earned:
            if first <= day <= last and member in self.members:
                own = days[self._counts_for(member, last)]
                # Where two places have become one, the round that was started first is theirs.
                own[day] = own.get(day) or points
        played = {day for own in days.values() for day in own}
        if played and last < self.group.open_from:
            # Those of its last day, so that nobody's coming or going changes it now.
            members = {pk for pk, own in days.items() if max(played) in own}
        else:
            present = (member for member in self.members.values() if member.present)
            members = {member.pk for member in present if days[member.pk] or member.since <= last}
        counted = {
            pk: dict(sorted(days[pk].items(), key=lambda each: -each[1])[:best])
            for pk in self.members
            if pk in members or any(days[pk].values())
        }
        totals = {pk: sum(own.values()) for pk, own in counted.items()}
        week = [first + n * DAY for n in range((last - first).days + 1)] if best else []
        return [
            PointsRow(
                self.members[place.entry],
                self.shown(place.entry),
                self._person(place.entry),
                place.position,
                place.tied,
                totals[place.entry],
                sum(map(bool, days[place.entry].values())),
                [(d, days[place.entry].get(d, 0), bool(counted[place.entry].get(d))) for d in week],
            )
            for place in rank(totals, lambda member: (-round(2 * totals[member]),), steps=())
        ]

    def _person(self, member_id: int) -> int:
        """Whose badge their rows show."""
        return self.members[self._counts_for(member_id, date.max)].entrant

    def _counts_for(self, member_id: int, last: date) -> int:
        """A table that had ended before two places became one keeps a row for each."""
        member = self.members[member_id]
        if member.merged_into_id and member.merged_on and member.merged_on <= last:
            return self._counts_for(member.merged_into_id, last)
        return member_id


def numbers_among_mates(player_id: int) -> dict[int, int]:
    """For the player and each group mate, their number among namesakes in a group they share."""
    groups = [place.group for place in places_of(player_id).select_related("group").order_by("-pk")]
    numbers = {player_id: 1}
    for tables in tables_of(groups):
        present = (tables.shown(pk) for pk, member in tables.members.items() if member.present)
        numbers |= {each["id"]: each["namesake"] for each in present}
    return numbers


def tables_of(groups: list[Group]) -> list[Tables]:
    members = _members([group.pk for group in groups])
    return [Tables(group, [m for m in members if m.group_id == group.pk]) for group in groups]


@Prepared
def _members(groups: list[int]) -> QuerySet[GroupMember]:
    """But for those who came and went without a trace."""
    members = GroupMember.objects.filter(group__in=groups)
    traced = Exists(DayEntry.objects.filter(member=OuterRef("pk"))) | Exists(
        GroupMember.objects.filter(merged_into=OuterRef("pk"))
    )
    shown = members.present() | members.filter(traced)
    return shown.select_related("player").order_by("joined", "pk")


def earnings(
    groups: list[Group], first: date, last: date, days: list[Day] | None = None
) -> dict[int, list[Earning]]:
    """By group, in order of day and then of starting. `days` has the open ones, if at hand."""
    found: dict[int, list[Earning]] = {group.pk: [] for group in groups}
    unstored = set()
    for each in results.open_days(groups) if days is None else days:
        if not each.closed:
            group, day = each.terms.group_id, each.terms.date
            unstored.add((group, day))
            found[group] += [(day, e.member_id, e.card_id, e.points) for e in each.entries]
    stored = DayEntry.objects.filter(
        day__group__in=groups, day__date__range=(first, last), day__stored=True
    )
    fields = "day__group", "day__date", "member", "card", "points"
    for group, day, member, card, points in stored.values_list(*fields):
        # It may have been stored a moment ago.
        if (group, day) not in unstored:
            found[group].append((day, member, card, points))
    return {g: sorted(own, key=lambda each: (each[0], each[2] or 0)) for g, own in found.items()}


def _order(entry: DayEntry) -> tuple[object, ...]:
    scores = entry.scores
    figures = to_par(scores), -len(scores), countback_key(scores) if entry.position else ()
    return Status.values.index(entry.status), entry.position or 0, *figures, entry.card_id
