"""Consecutive days with a finished daily round. Today is no gap until it is over."""

from collections import defaultdict
from collections.abc import Mapping, Set
from datetime import date, timedelta

from courses.competitions import current_day
from courses.models import Competition, Scorecard, daily_code
from friends.groups.days import day_of
from players.models import Player

_DAYS_A_QUERY = 100


def streak(player: Player) -> int:
    return streaks({0: {player.pk}})[0]


def streaks(people: Mapping[int, Set[int]]) -> dict[int, int]:
    """Each person is a set of player ids. Reads back only as far as the longest streak goes."""
    today = last = current_day()
    lengths = dict.fromkeys(people, 0)
    unbroken = dict(people)
    while unbroken:
        days = [last - timedelta(days=back) for back in range(_DAYS_A_QUERY)]
        finishers = _finishers(days, set().union(*unbroken.values()))
        for day in days:
            for person, players in list(unbroken.items()):
                if players & finishers[day]:
                    lengths[person] += 1
                elif day != today:
                    del unbroken[person]
        last = days[-1] - timedelta(days=1)
    return lengths


def _finishers(days: list[date], players: Set[int]) -> dict[date, set[int]]:
    dailies = Competition.objects.filter(code__in=map(daily_code, days))
    cards = Scorecard.objects.finished().filter(competition__in=dailies, player__in=players)
    finishers = defaultdict(set)
    for code, player in cards.filter(ranked=True).values_list("competition__code", "player"):
        finishers[day_of(code)].add(player)
    return finishers
