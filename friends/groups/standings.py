"""A group's day, its month and its past winners, worked out from the daily course's cards."""

from calendar import monthrange
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from courses.competitions import current_day
from courses.models import Competition, Scorecard, Status
from courses.rows import Board, Entrant, empty_board, entry_for
from friends.groups.days import day_of
from friends.groups.models import Group, GroupMember, Spell
from golfengine.scoring.ranking import countback_key, rank
from players.models import Player


@dataclass(frozen=True)
class Standing:
    member: GroupMember
    player: Entrant
    position: int
    tied: bool
    points: float
    played: int


def half_points(totals: Sequence[int]) -> dict[int, int]:
    """Twice what a total earns: 1, plus 1 for each higher one and a half for each the same."""
    points, beaten = {}, 0
    for total, cards in sorted(Counter(totals).items(), reverse=True):
        points[total] = 2 + 2 * beaten + cards - 1
        beaten += cards
    return points


class Standings:
    """Reads the group's members once, for everything that a page asks of them."""

    def __init__(self, group: Group) -> None:
        members = group.members.select_related("player").order_by("joined", "pk")
        self.members = {member.pk: member for member in members}
        self._spells: dict[int, list[Spell]] = defaultdict(list)
        self._entrants: dict[int, list[int]] = defaultdict(list)
        for spell in Spell.objects.filter(member__in=self.members).order_by("first_day"):
            self._spells[spell.entrant].append(spell)
            self._entrants[spell.member_id].append(spell.entrant)
        self._shown: dict[int, Entrant] = {}
        namesakes: Counter[str] = Counter()
        for member in self.members.values():
            if entrants := self._entrants[member.pk]:
                namesakes[member.name.casefold()] += 1
                self._shown[member.pk] = {
                    "id": member.player_id or entrants[-1],
                    "name": member.name,
                    "namesake": namesakes[member.name.casefold()],
                }

    def shown(self, member: GroupMember) -> Entrant:
        return self._shown[member.pk]

    def players_behind(self, member: GroupMember) -> set[int]:
        """Everyone who has held this place: more than one, after a lost phone."""
        return {*self._entrants[member.pk], self.shown(member)["id"]}

    def daily(self, competition: Competition, day: date, viewer: Player) -> Board:
        cards = competition.cards.filter(ranked=True, hidden=False, entrant__in=self._spells)
        counted: dict[int, tuple[Scorecard, int]] = {}
        for card in cards.defer("log").order_by("sort_key", "id"):
            if member := self._member_on(day, card.entrant):
                counted[card.pk] = card, member
        entries = {
            pk: entry_for(card) | {"player": self._shown[member]}
            for pk, (card, member) in counted.items()
        }
        finished = [card for card, _ in counted.values() if card.finished]
        board = empty_board(competition, 1, len(finished), len(counted) - len(finished))
        for place in rank(finished, lambda card: countback_key(card.scores)):
            row = entries[place.entry.pk]
            row["position"], row["tied"] = place.position, place.tied
            row["countback"] = place.countback
            board["rows"].append(row)
        others = [row for row in entries.values() if "position" not in row]
        board["others"] = sorted(others, key=lambda row: Status.values.index(row["status"]))
        started = {member for _, member in counted.values()}
        board["yet_to_play"] = [
            self._shown[member] for member in self._members_in(day, day) if member not in started
        ]
        board["yet_to_play_count"] = len(board["yet_to_play"])
        board["me"] = next((r for r in entries.values() if r["player"]["id"] == viewer.pk), None)
        return board

    def table(self, month: date) -> list[Standing]:
        """`month` is its first day. A member who left without a finished round is left out."""
        return self._table(month, self._earnings(month, _month_end(month)))

    def winners(self) -> list[tuple[date, list[Standing]]]:
        """For each of the last twelve months that had a finished round, the latest first."""
        this_month = current_day().replace(day=1)
        first = this_month.replace(year=this_month.year - 1)
        earnings = self._earnings(first, this_month - timedelta(days=1))
        return [
            (month, [row for row in self._table(month, list(earned)) if row.position == 1])
            for month, earned in groupby(earnings, lambda each: each[0].replace(day=1))
        ][::-1]

    def _table(self, month: date, earnings: list[tuple[date, int, int]]) -> list[Standing]:
        there = self._members_in(month, _month_end(month))
        points = {member: 0 for member in there if self.members[member].present}
        played = Counter(member for _, member, _ in earnings)
        for _, member, earned in earnings:
            points[member] = points.get(member, 0) + earned
        return [
            Standing(
                self.members[place.entry],
                self._shown[place.entry],
                place.position,
                place.tied,
                points[place.entry] / 2,
                played[place.entry],
            )
            for place in rank(points, lambda member: (-points[member],), steps=())
        ]

    def _earnings(self, first: date, last: date) -> list[tuple[date, int, int]]:
        """(day, member, half points) in order of day."""
        dailies = Competition.objects.dailies(first, last)
        cards = Scorecard.objects.filter(
            competition__in=dailies, entrant__in=self._spells, ranked=True, hidden=False
        )
        fields = "competition__code", "entrant", "total"
        finished = cards.finished().order_by("competition__code", "started").values_list(*fields)
        earnings = []
        for code, rounds in groupby(finished, lambda card: card[0]):
            day = day_of(code)
            totals = [
                (member, total)
                for _, entrant, total in rounds
                if (member := self._member_on(day, entrant))
            ]
            points = half_points([total for _, total in totals])
            # Where two rows have since become one, the round that was started first is theirs.
            earnings += [
                (day, member, points[total]) for member, total in dict(totals[::-1]).items()
            ]
        return earnings

    def _member_on(self, day: date, entrant: int) -> int | None:
        covering = (s for s in self._spells[entrant] if _overlaps(s, day, day))
        return next((spell.member_id for spell in covering), None)

    def _members_in(self, first: date, last: date) -> list[int]:
        spells = (spell for spells in self._spells.values() for spell in spells)
        there = {spell.member_id for spell in spells if _overlaps(spell, first, last)}
        return [member for member in self.members if member in there]


def _overlaps(spell: Spell, first: date, last: date) -> bool:
    return spell.first_day <= last and first <= (spell.last_day or date.max)


def _month_end(month: date) -> date:
    return month.replace(day=monthrange(month.year, month.month)[1])
