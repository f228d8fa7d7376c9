"""Dates in a row with three holes of the daily course. One missed day in any seven is forgiven."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass
from datetime import date

from courses.models import Competition, Scorecard, day_of
from friends.groups.days import DAY
from golfengine.scoring.par import SHORT_HOLES
from players.models import Player

_WEEK = 7 * DAY
_RECENT_DAYS = 100


@dataclass(frozen=True)
class Streak:
    days: int = 0
    # The day that it survived, until another would be forgiven.
    forgiven: date | None = None

    def __bool__(self) -> bool:
        return self.days > 0


def streak(player: Player, today: date) -> Streak:
    return streaks({0: {player.pk}}, today)[0]


def streaks(people: Mapping[int, Set[int]], today: date) -> dict[int, Streak]:
    """Each person is a set of player ids. From `today` on, a day has not been missed yet."""
    first = today - _RECENT_DAYS * DAY
    played = _dates_played(people, first, date.max)
    # Two missed days in a row end any streak, so few people need their whole past read.
    recent = [first + n * DAY for n in range(_RECENT_DAYS - 1)]
    unbroken = {
        person: people[person]
        for person, dates in played.items()
        if not any(dates.isdisjoint((day, day + DAY)) for day in recent)
    }
    for person, dates in _dates_played(unbroken, date.min, first).items():
        played[person] |= dates
    return {person: _count(dates, today) for person, dates in played.items()}


def _count(played: Set[date], today: date) -> Streak:
    days, forgiven = 0, None
    first, last = min(played, default=today), max([today, *played])
    for day in (first + n * DAY for n in range((last - first).days + 1)):
        if forgiven and day - forgiven >= _WEEK:
            forgiven = None
        if day in played:
            days += 1
        elif day < today:
            days, forgiven = (days, day) if days and not forgiven else (0, None)
    return Streak(days, forgiven)


def _dates_played(people: Mapping[int, Set[int]], first: date, last: date) -> dict[int, set[date]]:
    players, dailies = set[int]().union(*people.values()), Competition.objects.dailies(first, last)
    cards = Scorecard.objects.filter(competition__in=dailies, player__in=players, ranked=True)
    dates = defaultdict(set)
    for player, code, scores in cards.values_list("player", "competition__code", "hole_scores"):
        if len(scores.split()) >= SHORT_HOLES:
            dates[player].add(day_of(code))
    return {person: set().union(*(dates[each] for each in ids)) for person, ids in people.items()}
