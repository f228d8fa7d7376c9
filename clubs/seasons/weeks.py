"""The events that count towards a season, which all its boards are made from."""

from collections.abc import Collection
from copy import copy
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Entry, Event, Member, Season, StoredBoard
from common.languages.formats import date_text
from courses.board import Board

_T = TypeVar("_T")
# By event, and then by member or side.
ByWeek = dict[int, dict[int, _T]]


class _Earning(msgspec.Struct):
    """All that a season needs of an event's stored line."""

    side: int
    earned: str = ""


class Weeks:
    def __init__(self, season: Season) -> None:
        self.season, self.events = season, list(season.events.in_order())
        self.counted = [event for event in self.events if self._counts(event)]

    def without(self, weeks: Collection[Event]) -> "Weeks":
        """As if those did not count. What has been read is not read again."""
        part = copy(self)
        part.counted = [week for week in self.counted if week not in weeks]
        return part

    @cached_property
    def names(self) -> dict[int, str]:
        """By member. An ended season keeps the names that it ended with."""
        names = dict(self.season.club.members.values_list("pk", "name"))
        if self.season.ended:
            names.update(self.season.placings.values_list("member", "name"))
        return names

    def first_cards(self, *names: str) -> ByWeek[tuple[Any, ...]]:
        """These fields of each member's first card, by member."""
        firsts: ByWeek[tuple[Any, ...]] = {week.pk: {} for week in self.counted}
        played = Entry.objects.with_card().filter(event__in=self.counted).as_started()
        for row in played.values_list("event", "counts_for", *names):
            firsts[row[0]].setdefault(row[1], row[2:])
        return firsts

    @cached_property
    def cards(self) -> ByWeek[tuple[Any, ...]]:
        """Each member's entry and division."""
        return self.first_cards("pk", "division")

    @property
    def divisions(self) -> int:
        """A change takes effect with the next event to close."""
        now = self.season.divisions
        if self.season.ended or not self.counted or self.counted[-1].divisions == now:
            return now
        played = any(self.cards[week.pk] for week in self.counted)
        return self.counted[-1].divisions if played else now

    def last_divisions(self) -> dict[int, int]:
        """By member: that of their latest card, or of the latest week even if they missed it."""
        found, most = dict[int, int](), self.divisions
        for week in self.counted:
            if week == self.counted[-1] and most > 1:
                absent = week.entries.filter(card=None).order_by("-id")
                found.update(absent.values_list("counts_for", "division"))
            found.update({member: card[1] for member, card in self.cards[week.pk].items()})
        return {member: min(division, most) for member, division in found.items()}

    def division_of(self, member: Member) -> int:
        """The one that they stand in, or else the one that they will play in."""
        if (most := self.divisions) == 1:
            return 1
        stands_in = self.last_divisions().get(member.pk)
        return stands_in or min(self.season.division_of()[member.pk], most)

    def earned(self, code: str) -> ByWeek[str]:
        """Points by side, best first, from the stored boards whose code starts so."""
        stored = StoredBoard.objects.filter(event__in=self.counted, code__startswith=code)
        found: ByWeek[str] = {week.pk: {} for week in self.counted}
        for week, text in stored.order_by("code").values_list("event", Cast("lines", TextField())):
            lines = msgspec.json.decode(text, type=list[_Earning])
            found[week] |= {line.side: line.earned for line in lines if line.earned}
        return found

    @cached_property
    def members_earned(self) -> ByWeek[str]:
        return self.earned("division-")

    def labels(self) -> list[str]:
        """Of those counted. A skipped week keeps its number, so the later ones keep theirs."""
        labels = {}
        for number, event in enumerate(self.events, start=1):
            if event.week:
                labels[event] = _("Week %(number)s") % {"number": event.week}
            elif self.season.series:
                day = timezone.localtime(event.competition.opens, self.season.club.zone)
                labels[event] = date_text(day, "short day")
            else:
                labels[event] = _("Event %(number)s") % {"number": number}
        return [labels[week] for week in self.counted]

    def board(self, **parts: Any) -> Board:
        return Board(name=self.season.name, state="final" if self.season.ended else "live", **parts)

    def _counts(self, event: Event) -> bool:
        in_time = self.season.takes_in(event.competition.closes)
        return event.result_stored and in_time and not event.competition.cancelled
