"""A group's day: worked out from the daily course's cards until its close, and stored then."""

from collections import Counter
from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Q

from courses.models import Competition
from friends.groups.models import DayEntry, Group, GroupDay, GroupMember
from golfengine.scoring.ranking import countback_key, rank

_GROUPS_A_WRITE = 100


def points_for(totals: Sequence[int]) -> dict[int, float]:
    """What each total earns: 1, plus 1 for each higher one and a half for each the same."""
    points, beaten = {}, 0
    for total, cards in sorted(Counter(totals).items(), reverse=True):
        points[total] = 1 + beaten + (cards - 1) / 2
        beaten += cards
    return points


def unstored(daily: Competition, groups: Collection[int]) -> dict[int, list[DayEntry]]:
    """For each group that has yet to store this day, its entries as they stand."""
    days = list(daily.group_days.filter(group__in=groups))
    stored = {day.group_id for day in days if day.stored}
    entries: dict[int, list[DayEntry]] = {group: [] for group in groups if group not in stored}
    held = list(
        DayEntry.objects.filter(day__daily=daily, day__group__in=entries).select_related(
            "day", "member"
        )
    )
    members = GroupMember.objects.present().filter(group__in=entries, since__lte=daily.day)
    wanted = Q(player__in=members.values("player")) | Q(pk__in=[each.card_id for each in held])
    cards = daily.cards.filter(wanted, ranked=True, hidden=False).defer("log").in_bulk()
    for entry in held:
        entry.card = cards.get(entry.card_id)
        entries[entry.day.group_id].append(entry)
    taken = {(entry.day.group_id, entry.card_id) for entry in held}
    played = {each.member.merged_into_id or each.member_id for each in held if each.card}
    by_player = {card.player_id: card for card in cards.values()}
    for member, group, player in members.exclude(pk__in=played).values_list(
        "pk", "group", "player"
    ):
        card = by_player.get(player)
        free = card and (group, card.pk) not in taken
        entries[group].append(DayEntry(member_id=member, card=card if free else None))
    by_countback = {day.group_id for day in days if day.by_countback}
    for group, own in entries.items():
        _work_out(own, countback=group in by_countback)
    return entries


def _work_out(entries: list[DayEntry], *, countback: bool) -> None:
    for entry in entries:
        if entry.card:
            entry.status, entry.hole_scores = entry.card.status, entry.card.hole_scores
    finished = [entry for entry in entries if entry.card and entry.card.finished]
    points = points_for([sum(entry.scores) for entry in finished])
    if countback:
        places = rank(finished, lambda entry: countback_key(entry.scores))
    else:
        places = rank(finished, lambda entry: (sum(entry.scores),), steps=())
    for place in places:
        entry = place.entry
        entry.position, entry.tied = place.position, place.tied
        entry.countback, entry.points = place.countback or "", points[sum(entry.scores)]


def store_everywhere(closed: Competition) -> None:
    if not closed.day:
        return
    played = GroupMember.objects.present().filter(player__in=closed.cards.values("player"))
    due = Q(pk__in=played.values("group")) | Q(pk__in=closed.group_days.values("group"))
    ids = list(Group.objects.filter(due).values_list("pk", flat=True))
    for start in range(0, len(ids), _GROUPS_A_WRITE):
        with transaction.atomic():
            batch = Group.objects.filter(pk__in=ids[start : start + _GROUPS_A_WRITE]).order_by("pk")
            store(closed, list(batch.select_for_update().values_list("pk", flat=True)))


def store(closed: Competition, groups: Collection[int]) -> None:
    """Call with the groups locked and the cards ended. A day that nobody played takes no rows."""
    assert closed.day
    played = {
        group: entries
        for group, entries in unstored(closed, groups).items()
        if any(entry.card or entry.pk for entry in entries)
    }
    closed.group_days.filter(group__in=played).delete()
    days = [GroupDay(group_id=g, daily=closed, date=closed.day, stored=True) for g in played]
    for day in GroupDay.objects.bulk_create(days):
        for entry in played[day.group_id]:
            entry.pk, entry.day = None, day
    DayEntry.objects.bulk_create(entry for entries in played.values() for entry in entries)


def hold(member: GroupMember, *, unfinished_too: bool = True) -> None:
    """Keep the member's cards on the open days, whoever has them or the place at the close."""
    for daily in Competition.objects.dailies().not_closed():
        assert daily.day
        for entry in unstored(daily, [member.group_id]).get(member.group_id, ()):
            if entry.member_id == member.pk and entry.card and (unfinished_too or entry.position):
                day, _ = member.group.days.get_or_create(daily=daily, date=daily.day)
                day.entries.get_or_create(member=member, card=entry.card)


def let_go(member: GroupMember) -> None:
    """Nothing is held on the open days for someone who leaves."""
    theirs = Q(member=member) | Q(member__merged_into=member)
    DayEntry.objects.filter(theirs, day__stored=False).delete()
