"""Days and months as addresses and the daily course's codes spell them."""

import math
import re
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Refusal
from courses.competitions import current_day
from courses.models import Competition


def day_of(daily_code: str) -> date:
    return date.fromisoformat(daily_code.removeprefix("daily-"))


def seconds_left(daily: Competition) -> int:
    """For `data-stale-in`, so that a page left open overnight fetches the new day."""
    return math.ceil(((daily.closes or timezone.now()) - timezone.now()).total_seconds())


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
