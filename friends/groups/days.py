"""A group's calendar: when its days close, and days and months as addresses spell them."""

import re
from calendar import monthrange
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from common.errors import Refusal
from courses.competitions import current_day, window
from courses.models import Competition
from friends.groups.models import Group, GroupMember
from players.models import Device

DAY = timedelta(days=1)

_CLOSING_TIME = time(4)


def zones_of(groups: Collection[Group]) -> dict[int, set[ZoneInfo]]:
    """Those of each group's devices. A member who has told us none is in the server's."""
    members = GroupMember.objects.present().filter(group__in=groups)
    devices = Device.objects.unexpired().filter(player__in=members.values("player"))
    known = defaultdict(set)
    for device in devices.exclude(zone="").only("player", "zone"):
        known[device.player_id].add(device.tzinfo)
    zones: dict[int, set[ZoneInfo]] = {group.pk: set() for group in groups}
    for group, player in members.values_list("group", "player"):
        zones[group] |= known[player] or {Device().tzinfo}
    return zones


def closing_time(day: date, zones: Iterable[ZoneInfo], daily: Competition | None) -> datetime:
    course = (daily and daily.closes) or window(day)[1]
    mornings = (datetime.combine(day + DAY, _CLOSING_TIME, zone) for zone in zones)
    return min(course, max(mornings, default=course))


def week_of(day: date) -> tuple[date, date]:
    monday = day - day.weekday() * DAY
    return monday, min(monday, date.max - 6 * DAY) + 6 * DAY


def month_of(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def read_day(typed: str | None) -> date:
    if not typed:
        return current_day()
    return _read(typed, Refusal("bad_date", _("The date must look like 2026-10-31.")))


def read_month(typed: str | None) -> date:
    """Its first day."""
    if not typed:
        return current_day().replace(day=1)
    return _read(f"{typed}-01", Refusal("bad_month", _("The month must look like 2026-10.")))


def _read(typed: str, refusal: Refusal) -> date:
    if not re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", typed):
        raise refusal
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise refusal from None
