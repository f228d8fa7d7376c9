"""A season's order of merit, and the club's honours. Both are worked out afresh on each read."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from itertools import pairwise

from django.db import IntegrityError

from clubs.events.lines import first_attempts
from clubs.events.standings import Standings, standings
from clubs.locking import changing
from clubs.models import Championship, Club, Event, Member, Season, record
from common.errors import Conflict, Refusal
from courses.competitions import clean_title
from golfengine.scoring import merit
from golfengine.scoring.ranking import Place

POINTS = (
    500,
    460,
    420,
    390,
    360,
    330,
    300,
    280,
    260,
    240,
    *range(220, 100, -10),
    *range(100, 0, -5),
)

_MAX_PLACES = 200
_MAX_POINTS = 100_000


@dataclass(frozen=True)
class Table:
    """`weeks` are the events that have closed, and `places` the order of merit after them."""

    events: list[Event]
    weeks: list[Standings]
    awards: list[dict[int, Fraction]]
    best: int | None
    names: dict[int, str]

    @property
    def places(self) -> list[Place[merit.Season[int]]]:
        return merit.order_of_merit(self.awards, self.best)

    @property
    def final(self) -> bool:
        ended = (e.competition.closed or e.competition.cancelled for e in self.events)
        return bool(self.weeks) and all(ended)

    def positions_by_week(self) -> list[dict[int, int]]:
        tables = (
            merit.order_of_merit(self.awards[: week + 1], self.best)
            for week in range(len(self.awards))
        )
        return [{place.entry.player: place.position for place in table} for table in tables]


@dataclass(frozen=True)
class Honour:
    won: Season | Championship | Event
    when: datetime | None
    names: list[str]


def table(season: Season) -> Table:
    events = list(season.events.select_related("competition").order_by("competition__opens", "id"))
    weeks = [standings(event) for event in events if _has_result(event)]
    awards = [_award(week, season) for week in weeks]
    return Table(
        events, weeks, awards, season.best, dict(season.club.members.values_list("pk", "name"))
    )


def honours(club: Club) -> dict[str, list[Honour]]:
    """Winners, newest first."""
    seasons = []
    for season in club.seasons.order_by("-id"):
        if (merit_table := table(season)).final:
            first = [p.entry.player for p in merit_table.places if p.position == 1]
            when = merit_table.weeks[-1].current.competition.closes
            seasons.append(Honour(season, when, [merit_table.names[member] for member in first]))
    championships = map(standings, club.championships.order_by("-id"))
    singles = club.events.filter(championship=None, settled=True).select_related("competition")
    events = map(standings, filter(_has_result, singles.order_by("-competition__closes")))
    boards = {
        "Seasons": seasons,
        "Championships": [_honour(result) for result in championships if result.final],
        "Events": [_honour(result) for result in events],
    }
    return {title: [honour for honour in board if honour.names] for title, board in boards.items()}


def read_points(typed: str) -> list[int]:
    entries = re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", typed[: _MAX_PLACES * 20]))
    for entry in entries:
        if not (entry.isdecimal() and len(entry) < 10 and int(entry) <= _MAX_POINTS):
            raise _bad_points(f"“{entry[:20]}” is not a whole number from 0 to {_MAX_POINTS}.")
    points = [int(entry) for entry in entries]
    if not 1 <= len(points) <= _MAX_PLACES:
        raise _bad_points(f"Give the points for 1 to {_MAX_PLACES} places.")
    for place, (higher, lower) in enumerate(pairwise(points), start=2):
        if lower > higher:
            raise _bad_points(
                f"Place {place} would get {lower}, more than the {higher} above it. "
                "A comma separates places, so write 1000, not 1,000."
            )
    return points


def save(
    organiser: Member, season: Season, name: str, points: Sequence[int], best: int | None
) -> Season:
    if best is not None and not 1 <= best <= 1000:
        raise Refusal("bad_best", "The events that count must be 1 to 1,000.", field="best")
    reweighed = season.pk and (season.points, season.best) != (list(points), best)
    season.name, season.points, season.best = clean_title(name), list(points), best
    try:
        with changing(organiser.club):
            season.save()
            if reweighed:
                record(organiser, "changed the points of a season", detail=season.name)
    except IntegrityError:
        message = f"This club already has a season called {season.name}."
        raise Conflict("name_taken", message, field="name") from None
    return season


def _award(week: Standings, season: Season) -> dict[int, Fraction]:
    places = [(place.entry, place.position) for place in week.places]
    earned = merit.award(places, season.points, weight=2 if week.current.double else 1)
    firsts = set(first_attempts([*earned, *week.others]).values())
    return {line.counts_for: points for line, points in earned.items() if line in firsts}


def _has_result(event: Event) -> bool:
    return event.competition.closed and not event.competition.cancelled


def _honour(result: Standings) -> Honour:
    names = [line.name for line in result.winners]
    return Honour(result.contest, result.current.competition.closes, names)


def _bad_points(message: str) -> Refusal:
    return Refusal("bad_points", message, field="points")
