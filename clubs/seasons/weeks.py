"""The events that count towards a season, which all its boards are made from."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.boards.tab import Line
from clubs.models import Entry, Event, Member, Season, StoredBoard
from common.languages.formats import date_text
from courses.board import Board


class Weeks:
    def __init__(self, season: Season) -> None:
        self.season, self.events = season, list(season.events.in_order())
        self.counted = [event for event in self.events if self._counts(event)]

    @cached_property
    def names(self) -> dict[int, str]:
        """By member. An ended season keeps the names that it ended with."""
        names = dict(self.season.club.members.values_list("pk", "name"))
        return names | dict(self.season.placings.values_list("member", "name"))

    @cached_property
    def entries(self) -> list[Any]:
        """Each member's first card in each week, week by week, and the last week's absentees."""
        wanted = Q(event__in=self.counted, card__isnull=False) | Q(event__in=self.counted[-1:])
        names = "pk", "event", "counts_for", "division", "status", "hole_scores", "handicap", "card"
        firsts: dict[int, dict[int, Any]] = {week.pk: {} for week in self.counted}
        for entry in Entry.objects.filter(wanted).as_started().values_list(*names, named=True):
            firsts[entry.event].setdefault(entry.counts_for, entry)
        return [entry for week in firsts.values() for entry in week.values()]

    @cached_property
    def divisions(self) -> int:
        """A change takes effect with the next event to close."""
        played = Entry.objects.with_card().filter(event__in=self.counted)
        if self.season.ended or not played.exists():
            return self.season.divisions
        return self.counted[-1].divisions

    def division_of(self, member: Member) -> int:
        """The one that they stand in, or else the one that they will play in."""
        if self.divisions == 1:
            return 1
        played = (it.division for it in reversed(self.entries) if it.counts_for == member.pk)
        return min(next(played, 0) or self.season.division_of()[member.pk], self.divisions)

    def lines(self, code: str) -> list[list[Line]]:
        """Each week's stored lines that earned points, on the boards whose code starts so."""
        stored = StoredBoard.objects.filter(event__in=self.counted, code__startswith=code)
        found: defaultdict[int, list[Line]] = defaultdict(list)
        for week, lines in stored.order_by("code").values_list("event", "lines"):
            found[week] += [line for line in lines if "earned" in line]
        return [found[week.pk] for week in self.counted]

    @cached_property
    def members_lines(self) -> list[list[Line]]:
        return self.lines("division-")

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
