"""A family that has played three holes a day for some weeks. Some have played today."""

import random
from dataclasses import replace
from datetime import date, datetime, timedelta

from django.utils import timezone

from analysis.designer import daily_deals
from common import due
from courses import cards, competitions
from courses.models import Competition
from friends.groups import closing, membership, messages
from golfengine.scoring.par import HOLES, SHORT_HOLES
from golfsite.demo.golfers import Golfer

_DAYS = 26
_TURNOUT = 0.8
# The demo account's misses, in days ago. Its streak forgives the last.
_MISSED = (19, 18, 4)


def play_its_weeks(golfers: list[Golfer], chance: random.Random) -> None:
    """The group comes afterwards, and stores all those days at once."""
    me, *others = golfers
    today, now = competitions.current_day(), timezone.now()
    # Finding deals that can be cleared is slow, so the past days share a few.
    deals = [*daily_deals(), *daily_deals()]
    for days in range(_DAYS, 0, -1):
        ago = timedelta(days=days)
        playing = [golfer for golfer in others if chance.random() < _TURNOUT]
        if days not in _MISSED:
            playing.append(replace(me, care=1 - days / _DAYS))
        _play_day(today - ago, chance.sample(deals, HOLES), playing, now - ago)
    for golfer in others[:-1]:
        golfer.play(cards.start(competitions.today(), golfer.player), now, SHORT_HOLES)
    due.settle()
    first = today - timedelta(days=_DAYS)
    group = membership.create(me.player, "The Fairways", SHORT_HOLES, strokes=True)
    places = [group.members.create(player=golfer.player, since=first) for golfer in others]
    group.members.update(since=first)
    group.open_from, group.closes = first, now
    closing.follow([group])
    messages.nudge(places[0], me.player.pk, today)


def _play_day(day: date, deals: list[int], golfers: list[Golfer], when: datetime) -> None:
    """It is held open while they play. On Sundays they go on to nine holes."""
    stored = Competition.objects.filter(pk=competitions.daily(day, deals).pk)
    stored.update(closes=timezone.now() + timedelta(days=1))
    daily = stored.get()
    holes = HOLES if day.isoweekday() == 7 else SHORT_HOLES
    for golfer in golfers:
        golfer.play(cards.start(daily, golfer.player), when, holes)
    stored.update(closes=competitions.window(day)[1])
