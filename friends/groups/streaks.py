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
_DAYS_A_QUERY = 100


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
    played: dict[int, set[date]] = {person: set() for person in people}
    unbroken, first, last = dict(people), today, date.max
    # Reads back only as far as two missed days in a row, which end any streak.
    while unbroken:
        first -= _DAYS_A_QUERY * DAY
        dates = _dates_played(set().union(*unbroken.values()), first, last)
        read = [first + n * DAY for n in range((today - first).days - 1)]
        for person, players in list(unbroken.items()):
            played[person].update(*(dates[player] for player in players))
            if any(played[person].isdisjoint((day, day + DAY)) for day in read):
                del unbroken[person]
        last = first - DAY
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


def _dates_played(players: Set[int], first: date, last: date) -> dict[int, set[date]]:
    dailies = Competition.objects.dailies(first, last)
    cards = Scorecard.objects.filter(competition__in=dailies, player__in=players, ranked=True)
    dates = defaultdict(set)
    for player, code, scores in cards.values_list("player", "competition__code", "hole_scores"):
        if len(scores.split()) >= SHORT_HOLES:
            dates[player].add(day_of(code))
    return dates
