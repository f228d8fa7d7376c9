"""The life of a group's day: strokes are fixed at its first round, and it is stored at its close.

A close is looked at again when it comes. So a member further west puts it off, nothing brings it
forward, and once `Group.open_from` has passed a date, nothing opens that date again.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from common import due
from courses.models import Competition
from friends.groups import results, signals
from friends.groups.days import DAY, closing_time, week_of, zones_of
from friends.groups.models import DayEntry, Group, GroupDay, GroupMember
from friends.groups.results import Day
from golfengine.scoring import strokes
from golfengine.solver.ratings import course_rating

DUE = "SELECT 1 FROM friends_group WHERE closes <= %s"

_GROUPS_A_WRITE = 100
# An upgrade may store years of days at once.
_NEWS_FOR = 6 * DAY


def close_all_due() -> None:
    ids = list(Group.objects.filter(closes__lte=timezone.now()).values_list("pk", flat=True))
    for start in range(0, len(ids), _GROUPS_A_WRITE):
        with due.failing_alone("Some groups' days could not be closed"), transaction.atomic():
            close_due(lock(ids[start : start + _GROUPS_A_WRITE]))


def close_due(locked: Collection[Group]) -> None:
    now = timezone.now()
    groups = [group for group in locked if group.closes <= now]
    if not groups:
        return
    zones, courses = zones_of(groups), {daily.day: daily for daily in results.dailies(groups)}
    day = min(group.open_from for group in groups)
    while groups_on := [
        group for group in groups if group.open_from >= day and group.closes <= now
    ]:
        here, daily = [group for group in groups_on if group.open_from == day], courses.get(day)
        for group in here:
            group.closes = closing_time(day, zones[group.pk], daily)
        over = [group for group in here if group.closes <= now]
        decided = _store(over, daily) if daily and over else []
        for group in over:
            group.open_from = day + DAY
        Group.objects.bulk_update(here, ["open_from", "closes"])
        if now.date() - day <= _NEWS_FOR:
            signals.days_decided.send(Group, days=decided)
            if day == week_of(day)[1]:
                _end_the_week(over, day)
        day += DAY


def _store(groups: list[Group], daily: Competition) -> list[Day]:
    """Returns the days whose result is news. A day that nobody played takes no rows."""
    days = [day for day in results.read(groups, [daily]) if not day.closed]
    days = [day for day in days if day.started or day.terms.pk]
    _fix_strokes(days)
    ratings = {
        holes: float(course_rating(daily.course.deals[:holes], daily.course.rule_set))
        for holes in {day.terms.holes for day in days}
    }
    GroupDay.objects.filter(pk__in=[day.terms.pk for day in days]).delete()
    for day in days:
        terms = day.terms
        results.work_out(terms, day.entries, closing=True)
        terms.pk, terms.stored = None, True
        terms.closes, terms.rating = terms.group.closes, ratings[terms.holes]
    GroupDay.objects.bulk_create(day.terms for day in days)
    for day in days:
        for entry in day.entries:
            entry.pk, entry.day = None, day.terms
    DayEntry.objects.bulk_create(entry for day in days for entry in day.entries)
    return [day for day in days if day.finishers and not day.terms.all_finished]


def _end_the_week(groups: list[Group], sunday: date) -> None:
    days = GroupDay.objects.filter(group__in=groups, date__range=week_of(sunday))
    ids = set(days.filter(entries__position=1).values_list("group", flat=True))
    played = [group for group in groups if group.pk in ids]
    signals.week_ended.send(Group, groups=played, monday=week_of(sunday)[0])


def follow_player(player_id: int, **signal: Any) -> None:
    """Their round on a daily course has begun, or has got as far as a group might play."""
    places = GroupMember.objects.present().filter(player=player_id)
    if ids := list(places.values_list("group", flat=True)):
        with transaction.atomic():
            follow(lock(ids))


def follow(locked: Collection[Group]) -> None:
    """Fix the strokes of each day that has begun, and tell of each that everyone has finished."""
    close_due(locked)
    days = [day for day in results.open_days(locked) if day.started]
    done = [day for day in days if day.finishers == len(day.entries) and not day.terms.all_finished]
    for day in done:
        day.terms.all_finished = True
    changed = {(day.terms.group_id, day.terms.date): day.terms for day in _fix_strokes(days) + done}
    GroupDay.objects.bulk_create(
        changed.values(),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["strokes_given", "all_finished"],
    )
    for on in sorted({day.terms.date for day in done}):
        signals.days_decided.send(Group, days=[day for day in done if day.terms.date == on])


def _fix_strokes(days: list[Day]) -> list[Day]:
    """Returns those that had none yet."""
    fresh = [day for day in days if day.terms.strokes_given is None]
    records = _records({day.terms.group_id for day in fresh if day.terms.with_strokes})
    for day in fresh:
        terms = day.terms
        members = [entry.member_id for entry in day.entries] if terms.with_strokes else []
        own = {str(member): records.get((member, terms.holes), []) for member in members}
        terms.strokes_given = strokes.given(own, terms.holes)
    return fresh


def _records(groups: Collection[int]) -> dict[tuple[int, int], list[float]]:
    """By member and length, as `strokes.given` takes them. Places made one share a record."""
    merged = GroupMember.objects.filter(group__in=groups, merged_into__isnull=False)
    into = dict(merged.values_list("pk", "merged_into"))
    finished = DayEntry.objects.filter(day__group__in=groups, day__stored=True, position__gt=0)
    back = Window(RowNumber(), partition_by=[F("member"), F("day__holes")], order_by="-day__date")
    latest = finished.annotate(back=back).filter(back__lte=strokes.FORM_DAYS)
    days: dict[tuple[int, int], dict[date, float]] = defaultdict(dict)
    for entry in latest.select_related("day").order_by("day__date", "card"):
        member, day = entry.member_id, entry.day
        while member in into:
            member = into[member]
        days[member, day.holes].setdefault(day.date, sum(entry.scores) - day.rating)
    return {key: list(own.values()) for key, own in days.items()}


def lock(ids: list[int]) -> list[Group]:
    return list(Group.objects.filter(pk__in=ids).order_by("pk").select_for_update())
