"""A group's days: as they were stored, or while they are open, worked out from the cards."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet

from common.prepared import Prepared
from courses.closing import scores_at_close
from courses.models import Competition, Scorecard, Status
from friends.groups.models import DayEntry, Group, GroupDay, GroupMember
from golfengine.scoring.ranking import countback_key, rank
from golfengine.scoring.strokes import points_for


@dataclass(frozen=True)
class Day:
    """`terms` is unsaved until someone starts, and so are most `entries` until the close."""

    terms: GroupDay
    entries: list[DayEntry]
    closed: bool

    @property
    def started(self) -> bool:
        return any(entry.card for entry in self.entries)

    @property
    def finishers(self) -> int:
        return sum(entry.position is not None for entry in self.entries)


def dailies(groups: Collection[Group], first: date = date.max) -> list[Competition]:
    """The courses of every day that is open in one of the groups, and any since `first`."""
    first = min([first, *(group.open_from for group in groups)])
    return list(Competition.objects.dailies(first).select_related("course").order_by("code"))


def read(groups: Collection[Group], courses: Collection[Competition]) -> list[Day]:
    """Each group's day on each daily course, in four queries."""
    ids = [group.pk for group in groups], [daily.pk for daily in courses]
    saved = {(day.group_id, day.daily_id): day for day in _days(*ids)}
    written = defaultdict(list)
    for entry in _entries(*ids):
        written[entry.day_id].append(entry)
    members = defaultdict(list)
    for member in _present(ids[0]):
        members[member.group_id].append(member)
    held = [entry.card_id or 0 for entries in written.values() for entry in entries]
    cards = {card.pk: card for card in _cards(*ids, held or [0])}
    by_player = {(c.competition_id, c.player_id): c for c in cards.values() if _counts(c)}

    found = []
    for group in groups:
        for daily in courses:
            terms = saved.get((group.pk, daily.pk)) or GroupDay.of(group, daily)
            terms.group, terms.daily = group, daily
            entries, closed = written[terms.pk], terms.stored or terms.date < group.open_from
            for entry in entries:
                card = cards.get(entry.card_id or 0)
                entry.card = card if card and (terms.stored or _counts(card)) else None
            if not terms.stored:
                playing = [each for each in members[group.pk] if each.since <= terms.date]
                own = {
                    m: None if closed else by_player.get((daily.pk, m.player_id)) for m in playing
                }
                entries = [*entries, *_besides(entries, own)]
                work_out(terms, entries)
            found.append(Day(terms, entries, closed))
    return found


@Prepared
def _days(groups: list[int], courses: list[int]) -> QuerySet[GroupDay]:
    return GroupDay.objects.filter(group__in=groups, daily__in=courses)


@Prepared
def _entries(groups: list[int], courses: list[int]) -> QuerySet[DayEntry]:
    entries = DayEntry.objects.filter(day__group__in=groups, day__daily__in=courses)
    return entries.select_related("member").order_by("pk")


@Prepared
def _present(groups: list[int]) -> QuerySet[GroupMember]:
    return GroupMember.objects.present().filter(group__in=groups).order_by("pk")


@Prepared
def _cards(groups: list[int], courses: list[int], held: list[int]) -> QuerySet[Scorecard]:
    players = GroupMember.objects.present().filter(group__in=groups).values("player")
    theirs = Q(player__in=players, competition__in=courses)
    return Scorecard.objects.filter(theirs | Q(pk__in=held)).defer("log")


def _counts(card: Scorecard) -> bool:
    return card.ranked and not card.hidden


def _besides(held: list[DayEntry], own: dict[GroupMember, Scorecard | None]) -> Iterable[DayEntry]:
    """An entry for each member who has no card held for them."""
    taken = {entry.card for entry in held}
    played = {entry.member.merged_into_id or entry.member_id for entry in held if entry.card}
    for member, card in own.items():
        if member.pk not in played:
            yield DayEntry(member=member, card=None if card in taken else card)


def work_out(terms: GroupDay, entries: list[DayEntry], *, closing: bool = False) -> None:
    for entry in entries:
        entry.strokes = (terms.strokes_given or {}).get(str(entry.member_id), 0)
        if card := entry.card:
            card.competition = terms.daily
            scores = (scores_at_close(card, terms.holes) if closing else card.scores)[: terms.holes]
            entry.hole_scores = " ".join(map(str, scores))
            unfinished = Status.NO_RETURN if closing and card.playing else card.status
            entry.status = Status.FINISHED if len(scores) == terms.holes else unfinished
    finished = [entry for entry in entries if entry.status == Status.FINISHED]
    points = points_for([entry.net for entry in finished])
    if terms.by_countback:
        places = rank(finished, lambda entry: countback_key(entry.scores))
    else:
        places = rank(finished, lambda entry: (entry.net,), steps=())
    for place in places:
        entry = place.entry
        entry.position, entry.tied = place.position, place.tied
        entry.countback, entry.points = place.countback or "", points[entry.net]


def open_days(groups: Collection[Group]) -> list[Day]:
    return [day for day in read(groups, dailies(groups)) if not day.closed]


def hold(members: Collection[GroupMember], *, unfinished_too: bool = True) -> None:
    """Keep one player's cards on the open days, whoever has them or the place at the close."""
    held = [
        DayEntry(day=day.terms, member=entry.member, card=entry.card)
        for day in open_days([member.group for member in members])
        for entry in day.entries
        if entry.pk is None and entry.member in members
        if entry.card and (unfinished_too or entry.position)
    ]
    GroupDay.objects.bulk_create(entry.day for entry in held if entry.day.pk is None)
    DayEntry.objects.bulk_create(held)


def let_go(member: GroupMember) -> None:
    """Nothing is held on the open days for someone who leaves."""
    theirs = Q(member=member) | Q(member__merged_into=member)
    DayEntry.objects.filter(theirs, day__stored=False).delete()
