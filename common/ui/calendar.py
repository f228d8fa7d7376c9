"""Five weeks of dates, Monday first, for common/calendar.html."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest

_WEEKS = 5
_DAYS = 7 * _WEEKS


class Entry(NamedTuple):
    """What a date leads to. `label` is for a screen reader, and `figure` goes under the date."""

    url: str
    label: str
    played: bool
    figure: int | None = None


@dataclass(frozen=True)
class Calendar:
    """Its first sheet ends with this week, and each sheet after it is five weeks earlier."""

    today: date
    since: date
    sheet: int
    sheets: int

    @classmethod
    def asked_for(cls, request: HttpRequest, today: date, since: date) -> "Calendar":
        since = min(since, today)
        spanned = (_sunday(today) - since).days // _DAYS + 1
        sheet = Paginator(range(spanned), 1).get_page(request.GET.get("weeks")).number
        return cls(today, since, sheet, spanned)

    @property
    def dates(self) -> list[date]:
        """Without the weeks before it all began."""
        before = _sunday(self.today) - timedelta(days=_DAYS * self.sheet)
        dates = (before + timedelta(days=n + 1) for n in range(_DAYS))
        return [day for day in dates if _sunday(day) >= self.since]

    def filled(self, entries: Mapping[date, Entry]) -> dict[str, object]:
        days = [(day, entries.get(day)) for day in self.dates]
        return {
            "weeks": [days[start : start + 7] for start in range(0, len(days), 7)],
            "today": self.today,
            "first": days[0][0],
            "last": min(days[-1][0], self.today),
            "played": sum(entry.played for entry in entries.values()),
            "earlier": self.sheet + 1 if self.sheet < self.sheets else None,
            "later": self.sheet - 1,
        }


def _sunday(day: date) -> date:
    return day + timedelta(days=7 - day.isoweekday())
